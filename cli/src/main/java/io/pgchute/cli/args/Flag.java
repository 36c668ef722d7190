package io.pgchute.cli.args;

/**
 * One option of a command.
 *
 * @param key the name without its dashes
 * @param label the placeholder for its value; empty for a switch
 */
public record Flag(String key, String label, boolean repeats, String help) {
  public static Flag toggle(String key, String help) {
    return new Flag(key, "", false, help);
  }

  public static Flag value(String key, String label, String help) {
    return new Flag(key, label, false, help);
  }

  public String name() {
    return "--" + key;
  }

  boolean isSwitch() {
    return label.isEmpty();
  }
}
