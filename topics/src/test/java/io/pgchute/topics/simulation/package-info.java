/**
 * The protocol under seeded schedules, on one thread. The messages, {@code LoadQueue}, {@code
 * TopicFeed} with all below it, and {@code Account} are the product's. The broker and the database
 * are models, and so is the order in which publishers, tasks and coordinators call on them.
 */
package io.pgchute.topics.simulation;
