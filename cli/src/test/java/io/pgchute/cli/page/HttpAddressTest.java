package io.pgchute.cli.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpAddressTest {
  @ParameterizedTest
  @CsvSource({
    "8080, 127.0.0.1, 8080",
    "0, 127.0.0.1, 0",
    "0.0.0.0:65535, 0.0.0.0, 65535",
    "loader-1.example:80, loader-1.example, 80",
    "[::1]:9, [::1], 9"
  })
  void hostIsLoopbackUnlessGiven(String text, String host, int port) {
    assertThat(HttpAddress.parse(text)).isEqualTo(new HttpAddress(host, port));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ":80", "65536", "-1", "localhost", "::1:80", "http://a:80", "a b:1"})
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> HttpAddress.parse(text)).hasMessageStartingWith("must be a port");
  }

  @ParameterizedTest
  @CsvSource({
    "0.0.0.0:0, 0.0.0.0, http://127.0.0.1:7/",
    "0.0.0.0:0, ::, http://127.0.0.1:7/",
    "[::]:0, ::, http://[::1]:7/",
    "localhost:0, 127.0.0.1, http://localhost:7/"
  })
  void urlIsOneThatABrowserCanOpen(String given, String bound, String url) {
    assertThat(HttpAddress.parse(given).url(new InetSocketAddress(bound, 7))).isEqualTo(url);
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:9000, true",
    "LOCALHOST, true",
    "feeds.localhost:1, true",
    "127.0.0.1:1, true",
    "[::1]:1, true",
    "Loader:80, true",
    "other.example, false",
    "localhost.other.example, false",
    "127.0.0.1.other.example:80, false",
    "notlocalhost, false",
    "'', false"
  })
  void ownNamesAreThoseThatNoOtherSiteCanHave(String header, boolean own) {
    assertThat(HttpAddress.parse("loader:80").isOwnName(header)).isEqualTo(own);
  }
}
