package io.pgchute.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The account that PostgreSQL's programs run as. They refuse to run as root, so root hands them to
 * an unprivileged account; everybody else runs them as themselves.
 */
final class ServerAccount {
  private static final String INHERITED_FOLDER = "/proc/self/fd/9";

  /** What goes before a command to run it as this account: nothing, for the current user. */
  private final List<String> switchUser;

  private final String user;

  private ServerAccount(List<String> switchUser, String user) {
    this.switchUser = switchUser;
    this.user = user;
  }

  /** How the account reaches a folder: commands start with the prefix and name it by the path. */
  record Access(List<String> prefix, String path) {
    List<String> command(List<String> command) {
      List<String> whole = new ArrayList<>(prefix);
      whole.addAll(command);
      return whole;
    }
  }

  static ServerAccount choose(Path cluster) throws IOException, InterruptedException {
    if (!Programs.run(List.of("id", "-u")).output().equals("0")) {
      return new ServerAccount(List.of(), System.getProperty("user.name"));
    }
    Path setpriv =
        Programs.find("setpriv").orElseThrow(() -> cannotLeaveRoot("setpriv is not installed"));
    List<String> candidates =
        Files.exists(cluster)
            ? List.of(Files.getOwner(cluster).getName())
            : List.of("postgres", "nobody");
    for (String user : candidates) {
      Programs.Outcome group = Programs.run(List.of("id", "-g", user));
      if (group.succeeded() && !user.equals("root")) {
        return new ServerAccount(
            List.of(
                setpriv.toString(),
                "--reuid=" + user,
                "--regid=" + group.output(),
                "--clear-groups"),
            user);
      }
    }
    throw cannotLeaveRoot("no unprivileged account can own " + cluster);
  }

  private static StackException cannotLeaveRoot(String reason) {
    return new StackException(
        "PostgreSQL does not run as root, and " + reason + ". Run this as an ordinary user.");
  }

  String user() {
    return user;
  }

  void own(Path path) throws IOException {
    if (!switchUser.isEmpty()) {
      Files.setOwner(
          path, path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(user));
    }
  }

  /** Whether the account may run this program or enter this folder. */
  boolean canUse(Path path) throws IOException, InterruptedException {
    List<String> test = List.of("/bin/sh", "-c", "test -x \"$0\"", path.toString());
    return switchUser.isEmpty()
        || Programs.run(new Access(switchUser, "").command(test)).succeeded();
  }

  /**
   * A folder below one that is closed to the account, such as /root, is opened before the switch
   * and inherited. That way no permission is widened, and the account reaches nothing else.
   */
  Access access(Path folder) throws IOException, InterruptedException {
    if (canUse(folder)) {
      return new Access(switchUser, folder.toString());
    }
    List<String> prefix =
        new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\" 9<\"$0\"", folder.toString()));
    prefix.addAll(switchUser);
    return new Access(prefix, INHERITED_FOLDER);
  }
}
