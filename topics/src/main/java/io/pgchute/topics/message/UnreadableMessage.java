package io.pgchute.topics.message;

/** A message is not pgchute's, or is damaged. Readers report it and pass over it. */
public final class UnreadableMessage extends Exception {
  private static final long serialVersionUID = 1L;

  UnreadableMessage(String why) {
    super(why);
  }

  /** The cause's own message is left out, since it may quote the foreign bytes. */
  static UnreadableMessage damaged(RuntimeException cause) {
    return new UnreadableMessage("its body is damaged (" + cause.getClass().getSimpleName() + ")");
  }
}
