package io.pgchute.core.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects: a mangled string could name any host. */
class SettingsTest {
  @TempDir private Path home;

  private Database resolve(String target) {
    return Database.resolve(
        target, Map.of("HOME", home.toString(), "PGSYSCONFDIR", home.toString()), List.of());
  }

  private LoadException refusal(String target) {
    LoadException failure = catchThrowableOfType(LoadException.class, () -> resolve(target));
    assertThat(failure).as(target).isNotNull();
    assertThat(failure.code()).isEqualTo(ErrorCode.USAGE);
    return failure;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgresql://u:p@[::1]:7,b/d          | u@[::1]:7,b:5432/d
          postgresql://u:p@ss@h?dbname=a+b      | u@h:5432/a+b
          postgresql://h/d?user=me@example.com  | me@example.com@h:5432/d
          jdbc:postgresql://h/a+b?user=u        | u@h:5432/a b
          host=a,b port=7 user=u dbname=x%0A    | u@a:7,b:7/x%0A
          postgresql://u@h/x%0Ay                | u@h:5432/x\\ny
          """)
  void descriptionNamesUserHostsAndDatabase(String target, String description) {
    assertThat(resolve(target)).hasToString(description);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mysql://h/d                          | must start with postgresql://
          hots=h                               | the keyword "hots" is unknown
          jdbc:postgresql://h/d?usr=u          | the keyword "usr" is unknown
          host='h                              | single quotes
          port=65536                           | from 1 to 65535
          host=a,b,c port=1,2                  | one for each host
          hostaddr=name                        | numeric IP address
          sslmode=on                           | sslmode (or PGSSLMODE) must be
          sslrootcert=system sslmode=require   | needs sslmode=verify-full
          gssencmode=require                   | use TLS
          postgresql://h/d%00                  | zero byte
          postgresql://h/100%                  | two hex digits
          postgresql://[::1/d                  | IPv6
          jdbc:postgresql:d?socketFactory=a.B  | socketFactory is not supported
          service=absent                       | the service "absent" is not in
          """)
  void wrongSettingIsNamed(String target, String reason) {
    assertThat(refusal(target)).hasMessageContaining(reason);
  }

  @Test
  void pathThatTheLocaleCannotEncodeIsAWrongSetting() {
    // No locale can encode half of a surrogate pair.
    assertThat(refusal("passfile=/\ud800")).hasMessageContaining("LANG");
    assertThat(refusal("host=/\ud800")).hasMessageContaining("LANG");
  }

  @Test
  void wrongLineOfAServiceFileIsNamedAndNotShown() throws IOException {
    Files.writeString(home.resolve(".pg_service.conf"), "[a]\nhost=h\npassword hunter2\n");
    assertThat(refusal("service=a"))
        .hasMessageContaining(".pg_service.conf:3")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user= password=hunter2",
        "service= password=hunter2",
        "options= password=hunter2",
        "sslrootcert= sslpassword=hunter2",
        "host=/run;user=u;password=hunter2",
        "user=u,Password=hunter2",
        "user=u;Pwd=hunter2",
        "user=u:hunter2@h",
        "service=postgresql://u:hunter2@h",
        "password=a hunter2",
        "password=a hunter2=b",
        "u:hunter2@h/d",
        "u:hunter2@h/d?sslmode=require",
        "postgresql:/u:hunter2@h/d",
        "'postgresql://u:hunter2@h/d'",
        "postgresql://u:hunter2/d",
        "postgresql://u%3Ahunter2@h/d",
        "postgresql://u:1/hunter2@h/d",
        "postgresql://u:a@hunter2?port=1@h/d",
        "postgresql://h/d&password=hunter2",
        "postgresql://h/d?password=a&hunter2=b",
        "jdbc:postgresql://h/d?user=u?password=hunter2",
        "jdbc:postgresql://h/d?Password=hunter2",
        "jdbc:postgresql://h/d?user=u&passwordhunter2",
        "jdbc:postgresql://h/d?user=u&password:hunter2"
      })
  void misplacedPasswordIsRefusedAndNotShown(String target) {
    assertThat(Client.trace(refusal(target))).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://u:%s@h:5/d?sslmode=require",
        "postgresql://u:%s@h",
        "postgresql://h/d?password=%s&user=u",
        "jdbc:postgresql://h/d?user=u&password=%s",
        "host=h password=%s user=u",
        "host=h password='%s' user=u"
      })
  void unescapedPasswordIsNeverShown(String form) {
    String[] pieces = "zq zq zq 1 @ / ? & = : , ; # % ' \\ [ ] + \t".split(" ");
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      StringBuilder password = new StringBuilder();
      random.ints(1 + i % 8, 0, pieces.length).forEach(n -> password.append(pieces[n]));
      String target = form.formatted(password);
      String shown;
      try {
        shown = resolve(target).describe();
      } catch (LoadException e) {
        shown = e.getMessage();
      }
      assertThat(shown).as(target).doesNotContain("zq");
    }
  }
}
