package io.pgchute.topics;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Locale;

/**
 * Finds the two faults that Kafka's clients take badly. They retry a closed port until their
 * timeout. And they read a TLS alert as the length of a reply, and ask the heap for 336 MiB.
 */
final class Knock {
  private static final int WAIT_MILLIS = 1000;

  /** ApiVersions in its first form, which a broker answers before any login. */
  private static final byte[] QUESTION = {0, 0, 0, 10, 0, 18, 0, 0, 0, 0, 0, 0, 0, 0};

  private static final byte[] TLS_ALERT = {21, 3};

  private enum Answer {
    REFUSAL,
    TLS,
    OTHER
  }

  private Knock() {}

  static void check(KafkaSettings settings) {
    String protocol = settings.client().getOrDefault("security.protocol", "PLAINTEXT");
    boolean plain = protocol.strip().toUpperCase(Locale.ROOT).endsWith("PLAINTEXT");
    String broker = "The Kafka broker at " + Text.printable(settings.bootstrapServers());
    for (String address : settings.bootstrapServers().split(",", -1)) {
      Answer answer = at(address.strip(), plain);
      if (answer == Answer.TLS) {
        throw new LoadException(
            ErrorCode.USAGE, broker + " speaks TLS. Set security.protocol to SSL or SASL_SSL.");
      }
      if (answer == Answer.OTHER) {
        return;
      }
    }
    throw new LoadException(ErrorCode.BROKER_UNREACHABLE, broker + " refuses connections.");
  }

  private static Answer at(String address, boolean plain) {
    int colon = address.lastIndexOf(':');
    try (Socket socket = new Socket()) {
      int port = Integer.parseInt(address.substring(colon + 1));
      socket.connect(new InetSocketAddress(address.substring(0, colon), port), WAIT_MILLIS);
      return plain && answersInTls(socket) ? Answer.TLS : Answer.OTHER;
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      return e instanceof ConnectException ? Answer.REFUSAL : Answer.OTHER;
    }
  }

  private static boolean answersInTls(Socket socket) throws IOException {
    socket.setSoTimeout(WAIT_MILLIS);
    socket.getOutputStream().write(QUESTION);
    byte[] start = socket.getInputStream().readNBytes(TLS_ALERT.length);
    // Closing with a reply unread would reset the connection, which the broker may log.
    socket.getInputStream().readNBytes(socket.getInputStream().available());
    return Arrays.equals(start, TLS_ALERT);
  }
}
