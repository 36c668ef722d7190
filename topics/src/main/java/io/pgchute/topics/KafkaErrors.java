package io.pgchute.topics;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Turns the Kafka client's exceptions into errors that are fit to show. */
public final class KafkaErrors {
  private KafkaErrors() {}

  /** Whatever the broker refuses is an outage: it says nothing about a load, and may be mended. */
  public static LoadException translate(KafkaSettings settings, Throwable failure) {
    String broker = "The Kafka broker at " + Text.printable(settings.bootstrapServers());
    Throwable cause = failure;
    while (cause.getCause() != null && !isTelling(cause)) {
      cause = cause.getCause();
    }
    String why = Text.printable(Text.shortened(String.valueOf(cause.getMessage()), 300));
    why = why.endsWith(".") ? why : why + ".";
    String message;
    if (cause instanceof TimeoutException) {
      message = broker + " does not answer. Check its address and the security settings.";
    } else if (cause instanceof AuthenticationException) {
      message = broker + " refused the login: " + why;
    } else if (cause instanceof AuthorizationException) {
      message = broker + " refused: " + why + " \"pgchute topics\" prints the ACLs needed.";
    } else {
      message = broker + " cannot be used: " + why;
    }
    return new LoadException(ErrorCode.BROKER_UNREACHABLE, message, failure);
  }

  /** Waits for a client's answer, and throws its failure as {@link #translate} gives it. */
  public static <T> T await(KafkaSettings settings, Future<T> answer) throws InterruptedException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw translate(settings, e);
    }
  }

  /** For a client that could not even be made. The cause is dropped, as it may quote a secret. */
  static LoadException unusable(KafkaSettings settings, RuntimeException failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String why = String.valueOf(cause.getMessage());
    if (cause instanceof ConfigException && why.contains("No resolvable bootstrap")) {
      return translate(settings, failure);
    }
    if (settings.client().containsKey("sasl.jaas.config")
        && (cause instanceof IllegalArgumentException || why.contains("JAAS"))) {
      why = "sasl.jaas.config cannot be read";
    }
    return new LoadException(
        ErrorCode.USAGE, "The Kafka client settings are wrong: " + Text.printable(why) + ".");
  }

  private static boolean isTelling(Throwable cause) {
    return cause instanceof AuthenticationException || cause instanceof AuthorizationException;
  }
}
