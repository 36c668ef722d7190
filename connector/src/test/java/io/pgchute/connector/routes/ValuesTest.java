package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 5: a stored value is the one that COPY stores. */
class ValuesTest extends OnBothRoutes {
  @Test
  void numericKeepsItsScaleAndOverflowsOnlyAfterRounding() {
    table("a numeric(10,6), b numeric(6,2), c numeric");
    String good = "a,b,c\n7.654321,1.005,1.50\n0.000031,-0.005,1e3\nNaN,0,-Infinity\n";

    assertBadRow(load(good + "1,9999.995,1\n"), 5, "b");
    assertThat(loaded(good))
        .containsExactly("7.654321|1.01|1.50", "0.000031|-0.01|1000", "NaN|0.00|-Infinity");
  }

  @Test
  void timesInAGapAndInAnOverlapAreReadAsTheServerReadsThem() {
    table("ts timestamptz");

    assertThat(loaded("ts\n2025-03-30 02:30\n2025-10-26 02:30\n", "timezone=Europe/Berlin"))
        .containsExactly("2025-03-30 01:30:00+00", "2025-10-26 01:30:00+00");
  }

  @Test
  void datesReachBothEndsOfTheCalendarAndNoFurther() {
    table("d date, ts timestamp");
    String good =
        "d,ts\ninfinity,-infinity\n0200-06-01 BC,0200-06-01 08:00:00 BC\n"
            + "1582-10-10,294276-12-31 23:59:59\n";

    assertBadRow(load(good + "0000-00-00,\n"), 5, "d");
    assertThat(loaded(good))
        .containsExactly(
            "infinity|-infinity",
            "0200-06-01 BC|0200-06-01 08:00:00 BC",
            "1582-10-10|294276-12-31 23:59:59");
  }

  @Test
  void dateThatReadsBothWaysNeedsAnOrder() {
    table("d date");

    assertThat(assertBadRow(load("d\n2026-01-01\n03/04/2026\n"), 3, "d")).contains("--date-order");
    assertThat(loaded("d\n03/04/2026\n", "date-order=dmy")).containsExactly("2026-04-03");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "xml"})
  void patternsAndDecimalCommasHoldInBinaryAndInTextCopy(String last) {
    table("d date, ts timestamptz, n numeric, i int, x " + last);
    String good = "d;ts;n;i;x\n03/04/2026;4.3.1850 9:05;1.234,56;1.234;1,5\n;;NaN;;\n";
    LoadSpec spec =
        Input.options("table=t", "delimiter=;", "timezone=Etc/GMT-2", "decimal-comma=true")
            .with(Option.DATE_FORMAT, "d=%d/%m/%Y", "TS=M.d.yyyy H:mm");
    Function<String, LoadResult> load =
        file -> run(new Load(UUID.randomUUID(), spec, Input.raw(file).into("t").sources()));

    assertThat(assertBadRow(load.apply(good + "31/02/2026;;;;\n"), 4, "d")).contains("%d/%m/%Y");
    assertThat(assertBadRow(load.apply(good + ";;1.5;;\n"), 4, "n")).contains("--decimal-comma");
    assertCommitted(load.apply(good));
    assertThat(rows())
        .containsExactly("2026-04-03|1850-04-03 07:05:00+00|1234.56|1234|1,5", "∅|∅|NaN|∅|∅");
  }

  @Test
  void notationThatCannotApplyFailsTheLoad() {
    table("d date, e date, m money");
    String file = "d,m\n03/04/2026,1\n";

    assertThat(usageError(file, "date-format=d=%d/%q")).contains("\"%q\"");
    assertThat(assertFailed(load(file, "date-format=z=%F"), ErrorCode.BAD_MAPPING))
        .contains("\"z\"");
    assertThat(assertFailed(load(file, "date-format=e=%F"), ErrorCode.BAD_MAPPING))
        .contains("no field");
    assertThat(
            assertFailed(
                load(file, "date-format=d=%F", "columns=-,m", "header=skip"),
                ErrorCode.BAD_MAPPING))
        .contains("no field");
    assertThat(usageError(file, "decimal-comma=true")).contains("lc_monetary");
  }

  @Test
  void typesWithNoEncoderAreConvertedByTheServerBetweenThoseWithOne() {
    DB.execute("create type level as enum ('low', 'high')");
    table("a int, e level[], b text, j jsonb, r int4range, i interval");

    assertThat(
            loaded(
                "a,e,b,j,r,i\n1,\"{low,high}\",x,\"{\"\"k\"\":1}\",\"[1,3]\",1 day\n 2 ,,y,null,,\n"))
        .containsExactly("1|{low,high}|x|{\"k\": 1}|[1,4)|1 day", "2|∅|y|null|∅|∅");
  }

  @Test
  void arraysHoldNullsEnumsAndDomainsInAnyDimension() {
    DB.execute(
        "create type level as enum ('low', 'high'); create domain positive as int check (value > 0)");
    table("a varchar[], e level[], q positive[]");
    String good = "a,e,q\n\"{x,NULL,\"\"NULL\"\"}\",\"{low,high}\",\"{{1,2},{3,4}}\"\n";

    assertBadRow(load(good + "{},{mid},{1}\n"), 3, "e");
    assertThat(assertBadRow(load(good + "{},{low},{0}\n"), 3, "q")).contains("positive_check");
    assertThat(loaded(good)).containsExactly("{x,NULL,\"NULL\"}|{low,high}|{{1,2},{3,4}}");
  }

  @Test
  void jsonNullIsNotSqlNull() {
    table("j json, b jsonb");
    String good = "j,b\n\"{\"\"k\"\": 1}\",\"{\"\"k\"\": 1}\"\nnull,\n";

    assertBadRow(load(good + "{},{oops\n"), 4, "b");
    assertThat(rejectPlaces(load(good + "{},{oops\n", "max-rejects=1"))).containsExactly("4:b");
    assertThat(rows()).containsExactly("{\"k\": 1}|{\"k\": 1}", "null|∅");
  }

  @Test
  void firstBadValueInTheFileIsNamedWhoeverFindsIt() {
    table("j jsonb, n int check (n > 0), u uuid");

    assertBadRow(load("j,n,u\n{},1,\n{},1,nope\n{oops,1,\n"), 3, "u");
    assertBadRow(load("j,n,u\n{},1,\n{oops,x,\n"), 3, "j");
    assertBadRow(load("j,n,u\n{},1,\n{},-1,\n{},x,\n"), 3, null);
  }

  @Test
  void typeWithNoBinaryFormTakesTextCopyAndSaysSo() {
    table("id int, r regclass, v text");
    assertBadRow(load("id,r,v\n1,pg_class,a\nx,pg_class,b\n"), 3, "id");

    LoadResult result = load("id,r,v\n1,pg_class,\"a\tb\\N\r\nc\"\n2,,\\N\n3,,\\.\n");

    assertThat(rows()).containsExactly("1|pg_class|a\tb\\N\r\nc", "2|∅|\\N", "3|∅|\\.");
    assertThat(result.notes())
        .filteredOn(note -> note.contains("text COPY"))
        .singleElement()
        .asString()
        .contains("\"r\"");
  }

  @Test
  void quotedEmptyFieldIsNullOnlyWhereTheTypeHasNoEmptyValue() {
    table("n int, d date, j jsonb, v text, b bytea");
    String file = "n,d,j,v,b\n'','','','x',''\n'','','','',''\n,,,'',\n".replace('\'', '"');

    assertBadRow(load(file, "quoting=copy"), 2, "n");
    assertBadRow(load(file, "null=NA"), 2, "n");
    assertBadRow(load(file, "force-not-null=d"), 2, "d");
    assertThat(load(file).rows().skipped()).isEqualTo(1);
    assertThat(rows()).containsExactly("∅|∅|∅|x|\\x", "∅|∅|∅||∅");
  }

  @Test
  void wordForNoValueIsRefusedWithTheOptionThatTakesIt() {
    String file = "id,v\nn/a,\n1,\n";

    assertThat(assertBadRow(load(file), 2, "id")).contains("--null 'n/a' --null ''");
  }

  /** The direct route throws wrong usage, which through Kafka only the connector can find. */
  private String usageError(String file, String option) {
    if (routeName.equals("kafka")) {
      return assertFailed(load(file, option), ErrorCode.USAGE);
    }
    LoadException thrown = catchThrowableOfType(LoadException.class, () -> load(file, option));
    assertThat(thrown.code()).isEqualTo(ErrorCode.USAGE);
    return thrown.getMessage();
  }
}
