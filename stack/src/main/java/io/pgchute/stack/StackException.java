package io.pgchute.stack;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import org.jspecify.annotations.Nullable;

/** A part of the stack could not do what was asked. The message is fit to show to a user. */
public final class StackException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  StackException(String message) {
    super(message);
  }

  StackException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Completes "Cannot start X" with the innermost cause, which is the one that explains. */
  static StackException because(String what, Throwable failure) {
    if (failure instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    Throwable root = failure;
    while (!(root instanceof StackException) && root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof StackException known) {
      return known;
    }
    return new StackException(what + ": " + reason(root), failure);
  }

  private static String reason(Throwable root) {
    if (root instanceof AccessDeniedException denied) {
      return "permission denied for " + denied.getFile();
    }
    if (root instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    }
    String message = root.getMessage();
    return message == null ? root.getClass().getSimpleName() : message;
  }
}
