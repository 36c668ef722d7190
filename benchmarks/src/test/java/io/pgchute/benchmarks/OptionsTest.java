package io.pgchute.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.ParameterException;

class OptionsTest {
  @Test
  void namedContendersReplaceTheDefault() {
    assertThat(Options.parse().contenders)
        .containsExactly(Method.COPY, Method.BINARY, Method.DIRECT, Method.KAFKA);
    assertThat(Options.parse("--contenders", "copy,direct").contenders)
        .containsExactly(Method.COPY, Method.DIRECT);
  }

  @Test
  void optionsForPgchutePassThrough() {
    Options options = Options.parse("--load-arg=--workers=4", "--load-jvm=-Xmx1g -Da=b");

    assertThat(options.loadArguments).containsExactly("--workers=4");
    assertThat(options.loadJvm).isEqualTo("-Xmx1g -Da=b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--scale=0",
        "--rounds=0",
        "--warm-ups=-1",
        "--contenders=other",
        "--contenders=filter",
        "--workload=other",
        "--pg-bulkload=bin"
      })
  void wrongValueNamesItsOption(String argument) {
    assertThatThrownBy(() -> Options.parse(argument))
        .isInstanceOf(ParameterException.class)
        .hasMessageContaining(argument.split("=")[0]);
  }

  @Test
  void workloadsOnLineitemShareThePlainLoad() {
    assertThat(Options.parse("--workload=malformed,filter,fixed").lineitemContenders())
        .containsExactly(Method.DIRECT, Method.MALFORMED, Method.FILTER);
    assertThat(Options.parse("--workload=fixed,violations").lineitemContenders()).isEmpty();
    assertThat(Options.parse().lineitemContenders()).isEqualTo(Method.plain());
  }
}
