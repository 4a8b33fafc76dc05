package io.sextant.table.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecTest {
  private static final Map<String, String> EXAMPLES =
      Map.of(
          "field",
          "0.5*lat,lon=haversine",
          "encoding",
          "windows-1252",
          "right_encoding",
          "UTF-16LE",
          "prefer",
          "max:size",
          "where",
          "year>=2020",
          "missing",
          "NA,-");

  private static String exampleOf(Setting<?> setting) {
    return setting.isFlag()
        ? "true"
        : !setting.choices().isEmpty()
            ? setting.choices().getLast()
            : EXAMPLES.getOrDefault(setting.name(), "3");
  }

  @Test
  void everySettingRoundTripsThroughJson() {
    Spec all = Spec.empty();
    for (Setting<?> setting : Setting.all()) {
      all = all.withText(setting, exampleOf(setting));
    }
    assertThat(all.settings()).isEqualTo(Setting.all());
    assertThat(Spec.fromJson(all.toJson())).isEqualTo(all);
  }

  @Test
  void jsonHasTypedValuesUnderTheOptionsNames() {
    Spec spec =
        Spec.empty()
            .column("Name, in \"full\"")
            .nearest(3)
            .within(Double.POSITIVE_INFINITY)
            .with(Setting.MISSING, List.of())
            .with(Setting.HEADER, false);
    assertThat(spec.toJson())
        .isEqualTo(
            "{\"k\":3,\"radius\":\"Infinity\",\"column\":[\"Name, in \\\"full\\\"\"],\"missing\":[],\"header\":false}");
    assertThat(Spec.fromJson(spec.toJson())).isEqualTo(spec);
    assertThat(Spec.fromJson("{\"column\": \"a\", \"k\": null}"))
        .isEqualTo(Spec.empty().column("a"));
  }

  @Test
  void aChangeLeavesTheOriginalAlone() {
    List<String> columns = new ArrayList<>(List.of("a"));
    Spec first = Spec.empty().with(Setting.COLUMN, columns);
    columns.add("b");
    assertThat(first.withText(Setting.COLUMN, "c").list(Setting.COLUMN)).containsExactly("a", "c");
    assertThat(first.list(Setting.COLUMN)).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"raduis": 1}         | did you mean radius?
          {"k": 0}              | `k` must be at least 1
          {"k": 1.5}            | `k` takes a whole number
          {"k": [1]}            | `k` takes no such array
          {"radius": "NaN"}     | `radius` takes a number
          {"plan": "embedding"} | choose one of auto, scan
          {"ties": "yes"}       | `ties` does not take 'yes'
          {"k": 1} 2            | more follows
          {"k":                 | not valid JSON
          [1]                   | must be a JSON object
          """)
  void badJsonIsExplained(String json, String words) {
    assertThatThrownBy(() -> Spec.fromJson(json))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource({
    "memory_budget, 1.5k, 1536",
    "memory_budget, 2GiB, 2147483648",
    "build_call_budget, 5m, 5000000",
    "build_call_budget, 99999999999t, 9223372036854775807"
  })
  void sizesCountInPowersOfTwoAndCallsInPowersOfTen(String name, String text, long value) {
    assertThat(
            Spec.empty().withText(Setting.named(name), text).get(Setting.named(name)).orElseThrow())
        .isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name=jaccard:q=3        | 1   | name      | jaccard:q=3
          0.5 * 2-4 = euclidean   | 0.5 | 2-4       | euclidean
          price*qty=levenshtein   | 1   | price*qty | levenshtein
          1*2*x=osa               | 1   | 2*x       | osa
          a=b=hex:hamming         | 1   | a=b       | hex:hamming
          time: start=euclidean   | 1   | time: start | euclidean
          """)
  void aFieldMayNameAnyColumn(String text, double weight, String columns, String metric) {
    FieldSpec field = new FieldSpec(weight, columns, metric);
    assertThat(FieldSpec.parse(text)).isEqualTo(field);
    assertThat(FieldSpec.parse(field.toString())).isEqualTo(field);
  }

  @Test
  void onlySettingsAndOperationsAreReworded() {
    assertThat(
            Setting.reword(
                "'a `b`' needs `k`, `header=false` or `cluster()`",
                (name, rest) -> "<" + name + rest + ">"))
        .isEqualTo("'a `b`' needs <k>, <header=false> or <cluster()>");
  }
}
