package io.sextant.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.parquet.example.data.simple.SimpleGroupFactory;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that could give a wrong answer in silence give that of one machine. */
class SparkMisreadsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeInputs() throws IOException {
    Files.createDirectories(folder.resolve("delta/_delta_log"));
    Files.createDirectories(folder.resolve("delta/y=1"));
    Files.createDirectories(folder.resolve("both"));
    Map<String, String> texts =
        Map.of(
            "nulls.csv", "id,name\n1,NULL\n2,NULL\n3,Oak\n4,Oak\u00a0\n",
            "both/a.csv", "id,x,y\nA,60,10\n",
            "both/b.csv", "id,y,x\nsame,10,60\nfar,55,12\n",
            "towns.csv", "name,longitude,latitude\nA,10.0,60.0\nB,11.0,60.0\nC,10.0,60.7\n",
            "zip.csv", "name,zip\nOak Bakery,94110\n",
            "float.csv", "name,zip\nOak Bakery.,94110.0\n",
            "other.csv", "name,zip\nOak Bakery,7\n",
            "lengths.csv", "cdr3,len,all\nCASSF,5,x\nCASRF,5,x\nCASSLF,6,x\nCASSIF,6,x\n",
            "twice.csv", "id,name\n1,Oak\n1,Oaks\n");
    for (Map.Entry<String, String> text : texts.entrySet()) {
      Files.writeString(folder.resolve(text.getKey()), text.getValue());
    }
    parquet("delta/y=1/part-0.parquet", "");
    parquet("indexed.parquet", "\"h\"");
    parquet(
        "range.parquet",
        "{\"kind\": \"range\", \"name\": \"id\", \"start\": 1001, \"stop\": 1003, \"step\": 1}");
  }

  /** Writes two rows that differ in one bit of h, with a description of pandas' index. */
  private static void parquet(String name, String index) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 h; required double x; required double y; }");
    String pandas = "{\"index_columns\": [" + index + "], \"columns\": []}";
    try (var out =
        ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve(name)))
            .withType(schema)
            .withExtraMetaData(Map.of("pandas", pandas))
            .build()) {
      for (int hash : new int[] {0, Integer.MIN_VALUE}) {
        out.write(
            new SimpleGroupFactory(schema)
                .newGroup()
                .append("h", hash)
                .append("x", 1.0)
                .append("y", 2.0));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          join @nulls.csv --column name -r 0                          | 2 3 0
          join @both/a.csv @both/b.csv --id id -r 0                   | A same 0
          join @towns.csv --id name --metric haversine -r 60          | A B 55.59
          join @zip.csv @float.csv --column name --same zip -r 1      | 0 0 1
          join @lengths.csv --column cdr3 --same len --metric hamming -r 1 | 0 1 1
          join @indexed.parquet -r 0                                  | 0 -2147483648 0
          join @range.parquet --column h --as hex -r 64               | 1001 1002 1
          """)
  void theFirstPairIsRight(String call, String pair) throws IOException {
    assertThat(String.join(" ", Call.assertSameTable(folder, call, "").get(1))).startsWith(pair);
  }

  @Test
  void theFilesOfOneTablePairTheirColumnsByName() {
    assertThat(Call.job(folder, "join @both --id id -r 0 --count").out().strip()).isEqualTo("1");
  }

  @Test
  void whatMayBeAMistakeIsSaid() {
    assertThat(
            Call.job(folder, "join @zip.csv @other.csv --column name --same zip -r 1 --count")
                .err())
        .contains("share no key");
    assertThat(Call.job(folder, "join @twice.csv --column name --id id -r 1 -o @twice").err())
        .contains("1 record has the id");
  }

  @ParameterizedTest
  @CsvSource({
    "join @delta --column h -r 0 --count, Delta",
    "join @delta/y=1 --column h -r 0 --count, Delta",
    "join @lengths.csv --column cdr3 --same all --metric hamming -r 1 --count, the key 'x' differ in length"
  })
  void whatCannotBeRightIsRefused(String call, String words) {
    Call.job(folder, call).assertFailed(1, words);
  }
}
