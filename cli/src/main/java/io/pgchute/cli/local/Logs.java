package io.pgchute.cli.local;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.FileSize;
import io.pgchute.cli.output.Terminal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** Where log lines go. Logback finds this class as a service, and it starts out silent. */
public final class Logs extends ContextAwareBase implements Configurator {
  private static final String PATTERN =
      "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}: %msg%n";

  @Override
  public ExecutionStatus configure(LoggerContext loggers) {
    if (System.getProperty("logback.configurationFile") != null) {
      return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /**
   * Sends every line to the file, and pgchute's own to the terminal too, without stack traces.
   *
   * @param toldElsewhere whether the terminal gets a load's outcome from the bridge; asked once
   */
  static void open(
      Path file, Terminal terminal, boolean onlyWarnings, Predicate<UUID> toldElsewhere) {
    LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
    Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.INFO);
    root.addAppender(rolling(loggers, file));

    Level least = onlyWarnings ? Level.WARN : Level.INFO;
    AppenderBase<ILoggingEvent> screen =
        new AppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            if (outcomeIn(event).filter(toldElsewhere).isEmpty()
                && event.getLevel().isGreaterOrEqual(least)) {
              terminal.say(event.getFormattedMessage());
            }
          }
        };
    screen.setContext(loggers);
    screen.start();
    loggers.getLogger("io.pgchute").addAppender(screen);
  }

  /** Of the connector's lines on a load, only that on its outcome is no warning. */
  private static Optional<UUID> outcomeIn(ILoggingEvent event) {
    Object[] arguments = event.getArgumentArray();
    return Level.INFO.equals(event.getLevel())
            && arguments != null
            && arguments.length > 0
            && arguments[0] instanceof UUID id
        ? Optional.of(id)
        : Optional.empty();
  }

  private static RollingFileAppender<ILoggingEvent> rolling(LoggerContext loggers, Path file) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(loggers);
    encoder.setPattern(PATTERN);
    encoder.setCharset(StandardCharsets.UTF_8);
    encoder.start();

    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(loggers);
    appender.setFile(file.toString());
    appender.setEncoder(encoder);

    FixedWindowRollingPolicy older = new FixedWindowRollingPolicy();
    older.setContext(loggers);
    older.setParent(appender);
    older.setFileNamePattern(file.toString().replaceAll("[%()]", "\\\\$0") + ".%i");
    older.setMaxIndex(2);
    older.start();
    appender.setRollingPolicy(older);

    SizeBasedTriggeringPolicy<ILoggingEvent> full = new SizeBasedTriggeringPolicy<>();
    full.setContext(loggers);
    full.setMaxFileSize(FileSize.valueOf("16MB"));
    full.start();
    appender.setTriggeringPolicy(full);
    appender.start();
    return appender;
  }
}
