package io.pgchute.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          postgresql://u:p?@w%40@h:5432/d                     | postgresql://u@h:5432/d
          postgresql://h:5432/d                               | postgresql://h:5432/d
          postgresql://u@h:5432/d?password=x&sslmode=require  | postgresql://u@h:5432/d?sslmode=require
          postgresql://h:5432?user=a@b&password=x             | postgresql://h:5432?user=a@b
          jdbc:postgresql://h/d?user=u&sslpassword=k&password=x | jdbc:postgresql://h/d?user=u
          host=h password='a b\\' c' dbname=d                 | host=h dbname=d
          password = x host=::1                               | host=::1
          shop                                                | shop
          """)
  void connectionStringKeepsAllButItsPasswords(String given, String stripped) {
    assertThat(Secrets.strippedFrom(given)).isEqualTo(stripped);
  }
}
