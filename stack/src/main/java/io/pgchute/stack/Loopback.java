package io.pgchute.stack;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** Ports on the only address that the stack listens on. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private Loopback() {}

  static boolean isFree(int port) {
    try {
      return bind(port) == port;
    } catch (IOException e) {
      return false;
    }
  }

  static int freePort() throws IOException {
    return bind(0);
  }

  /** The port stored in the file if it is free, so that clients find a restarted server again. */
  static int rememberedPort(Path file) throws IOException {
    String stored = Files.exists(file) ? Files.readString(file).strip() : "";
    if (stored.matches("[1-9][0-9]{0,4}")) {
      int port = Integer.parseInt(stored);
      if (port <= 0xFFFF && isFree(port)) {
        return port;
      }
    }
    int port = freePort();
    Folders.writePrivately(file, port + "\n");
    return port;
  }

  private static int bind(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.setReuseAddress(true);
      socket.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port));
      return socket.getLocalPort();
    }
  }
}
