package io.sextant.spark;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The job gives the command line's tables, notes and errors. */
class SparkJobTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeInputs() throws IOException {
    Samples.writeEveryKind(folder.resolve("a.csv"), 300, 1);
    Samples.writeEveryKind(folder.resolve("b.csv"), 60, 2);
    Files.copy(Path.of("../samples/towns.csv"), folder.resolve("towns.csv"));
    Files.writeString(
        folder.resolve("ports.csv"), ",Cork,Dublin,Galway,Limerick\nRosslare,170,130,240,160\n");
    Files.writeString(
        folder.resolve("costs"), " A C D E\nA 0 1 2 2\nC 1 0 2 2\nD 2 2 0 1\nE 2 2 1 0\n");
    Files.writeString(folder.resolve("none.csv"), "");
    // Parts that grow, so that Spark, which takes the largest first, reads them out of order.
    Dataset<Row> all =
        LocalSpark.session()
            .read()
            .option("header", true)
            .csv(folder.resolve("a.csv").toString())
            .selectExpr(
                "id",
                "word",
                "split(title, ' ') as tokens",
                "if(w is null, null, array(float(w), float(x), float(y))) as floats",
                "named_struct('x', double(x), 'y', int(y)) as place",
                "unhex(hash) as bytes",
                "xxhash64(shop) as long",
                "timestamp'2020-01-02 03:04:05Z' as seen");
    all.repartitionByRange(4, expr("int(sqrt(int(id)) / 5)"))
        .sortWithinPartitions("id")
        .write()
        .parquet(folder.resolve("parts").toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "join @a.csv --column word --id id -r 1 --same city --different shop --ignore-case --keep z",
        "join @a.csv @b.csv --column w,x --metric minkowski:p=3 -k 2 -r 0.2 --keep y --right-keep id",
        "join @b.csv --column peptide --matrix @costs -k 1 --ties",
        "join @b.csv --field 2*word=osa --field x,y=mahalanobis --field hash=hex:hamming -k 1",
        "join @b.csv --column word --metric ../samples/SortedLetters.java -r 1",
        "search @a.csv @b.csv --column word --query-column peptide --metric jaccard:q=2"
            + " --min-similarity 0.5 --keep city",
        "search @a.csv @b.csv --column hash --as hex -r 3 --count --id id",
        "search @a.csv --column word --query ACDE --query EEE -k 3",
        "join @a.csv @b.csv --column word -k 2 --where x>=0.5 --where id!=7 --clean standard,order",
        "join @towns.csv --metric precomputed -r 170",
        "search @towns.csv @ports.csv --metric precomputed -k 2",
        "cluster @a.csv --rule components --column word --metric normalized-levenshtein -r 0.2"
            + " --same city --id id --keep shop",
        "join @parts --column floats --metric mahalanobis -k 1 --keep seen,tokens",
        "join @parts --column tokens --metric jaccard -r 0 --different long --id id",
        "search @parts @b.csv --column place.x,place.y --query-column x,y -k 1",
        "cluster @parts --rule components --column bytes -r 2"
      })
  void optionsMeanWhatTheyDoOnTheCommandLine(String line) throws IOException {
    assertThat(Call.assertSameTable(folder, line, "")).hasSizeGreaterThan(2);
  }

  @Test
  void emptyFieldsCountAsOnTheCommandLine() throws IOException {
    String fields =
        " @a.csv --field 2*word=osa --field w,x,y=mahalanobis --field city=exact --if-missing 0.5 -r 3";
    assertThat(Call.assertSameTable(folder, "cluster --rule components" + fields, ""))
        .hasSizeGreaterThan(2);
  }

  @Test
  void unmatchedRowsAndTypesAreAsOnTheCommandLine() throws IOException {
    String join = "join @parts --column word --metric jaro-winkler -r 0.02 --how ";
    assertThat(Call.assertSameTable(folder, join + "left --no-text --keep seen,long,place.x", ""))
        .hasSizeGreaterThan(100);
    String unmatched = Call.oneMachine(folder, join + "anti --count").out();
    assertThat(Call.job(folder, join + "anti --count").out()).isEqualTo(unmatched);
    assertThat(Call.job(folder, join + "anti --quiet -o @alone").err()).isEmpty();
    Dataset<Row> alone = LocalSpark.session().read().parquet(folder.resolve("alone").toString());
    assertThat(alone.count()).isPositive().isEqualTo(Long.parseLong(unmatched.strip()));
    assertThat(alone.schema())
        .isEqualTo(
            LocalSpark.session().read().parquet(folder.resolve("parts").toString()).schema());
  }

  @Test
  void countsPairsUnderAForcedStrategy() {
    String line = "join @a.csv --column word -r 1 --count --quiet";
    Call counted = Call.job(folder, line + " --strategy grid --partitions 5");
    assertThat(counted).isEqualTo(Call.oneMachine(folder, line));
    assertThat(Long.parseLong(counted.out().strip())).isGreaterThan(100);
  }

  @Test
  void anEmptyFileGivesAnEmptyTable() throws IOException {
    assertThat(Call.assertSameTable(folder, "join @none.csv -r 1", "")).hasSize(1);
  }

  @Test
  void readsCsvAsPeopleSaveIt() throws IOException {
    String saved =
        """
        \uFEFFFirms 2026;

        ID;Name
        007;"Acme; ""the""
        best"
        ;
        008;"Acme; ""the""
        rest"
        009;Cafe\u0301
        010;Café
        011;
        """
            .replace("\n", "\r\n");
    Files.writeString(folder.resolve("saved.csv"), saved, UTF_16LE);
    assertThat(Call.assertSameTable(folder, "join @saved.csv --column name --id id -r 1", ""))
        .extracting(row -> row.subList(0, 3).toString())
        .containsExactly("[left_id, right_id, distance]", "[007, 008, 1]", "[009, 010, 0]");
  }

  @Test
  void theFilesOfAFolderFollowEachOther() throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("a.csv"));
    Samples.write(folder.resolve("split/1.csv"), lines.getFirst(), 20, row -> lines.get(1 + row));
    Samples.write(folder.resolve("split/2.csv"), lines.getFirst(), 280, row -> lines.get(21 + row));
    Files.writeString(folder.resolve("split/_SUCCESS"), "");
    String options = " --column x,z --metric mahalanobis -k 1 --quiet -o ";
    assertThat(Call.job(folder, "join @split" + options + "@spread").err()).isEmpty();
    assertThat(Call.oneMachine(folder, "join @a.csv" + options + "@one.parquet").err()).isEmpty();
    assertThat(Call.table(folder.resolve("spread")))
        .isEqualTo(Call.table(folder.resolve("one.parquet")));

    Samples.write(folder.resolve("mixed/1.csv"), "x,y", 3, row -> row + ",1");
    Samples.write(folder.resolve("mixed/2.csv"), "y,x", 3, row -> "1," + row);
    assertThat(Call.job(folder, "join @mixed -r 0 --count").out().strip()).isEqualTo("3");
    Samples.write(folder.resolve("mixed/3.csv"), "x,z", 3, row -> "1," + row);
    Call.job(folder, "join @mixed -r 1 --count").assertFailed(1, "3.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,2  | 3,NaN  | --column a,b --metric euclidean
          1,2  | 3,4,5  | --column a,b
          1,2  | 0,0    | --column a,b --metric cosine
          ab,x | zz,x   | --column a --as hex
          ab,x | abc,x  | --column a --metric hamming
          ab,x | "ab,x  | --column a
          ab,x | ab,x   | --column c
          """)
  void aBadRowGivesTheCommandLinesError(String good, String bad, String options)
      throws IOException {
    Samples.write(folder.resolve("bad.csv"), "a,b", 700, row -> row == 600 ? bad : good);
    String line = "join @bad.csv -r 0 --header " + options + " -o @refused";
    Call refused = Call.job(folder, line);
    refused.assertFailed(1, "bad.csv, line ");
    assertThat(refused).isEqualTo(Call.oneMachine(folder, line));
    assertThat(folder.resolve("refused")).doesNotExist();
  }

  @Test
  void aUsersFaultyMetricIsToldInALineOrTwo() throws IOException {
    String source =
        """
        public class Own implements io.sextant.metric.Metric<String> {
          public double distance(String a, String b) { return %s; }
        }\
        """;
    String line = "join @b.csv --column word -r 1 --quiet --count --metric @Own.java";
    Files.writeString(folder.resolve("Own.java"), source.formatted("a.charAt(99)"));
    Call threw = Call.job(folder, line);
    assertThat(threw.err()).startsWith("sextant: ").contains("Own.java, line 2").hasLineCount(1);
    Files.writeString(folder.resolve("Own.java"), source.formatted("Double.NaN"));
    Call.job(folder, line).assertFailed(1, "NaN");
    Files.writeString(
        folder.resolve("Own.java"),
        source.formatted("Math.pow(a.hashCode() % 50 - b.hashCode() % 50, 2)"));
    Call.job(folder, line + " --strategy pivots").assertFailed(1, "triangle", "--plan scan");
    assertThat(Call.job(folder, line + " --plan scan"))
        .isEqualTo(Call.oneMachine(folder, line + " --plan scan"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | dedupe @a.csv -r 1 -o @new                           | join
          2 | cluster @a.csv -r 1 -o @new                          | --rule components
          2 | join @a.csv -r 1                                     | -o FOLDER
          2 | join @a.csv -o @new                                  | say what to find
          2 | join @a.csv -r 1 -o @new --threads 2                 | --master
          2 | join @a.csv -r 1 -o @new --limit 5                   | does not apply on Spark
          2 | join @a.csv -r 1 -o @new --plan mvp                  | --strategy
          2 | join @a.csv -r 1 -o @new --output-format csv         | only Parquet
          2 | join @a.csv -r 1 -o @new --stratgy grid              | --strategy
          2 | join @a.csv -r 1 -o @new --metric levenstein         | levenshtein
          2 | join @a.csv -r 1 -o @a.csv                           | the input
          2 | join @parts -r 1 -o @parts/../parts/inside           | the input
          2 | join @a.csv -r 1 -o @b.csv                           | is there already
          2 | join @b.csv --column w,x -r 1 -o @new --quiet --strategy keys | keys
          1 | join @absent -r 1 -o @new                            | no such file
          1 | join @a.csv @towns.csv --column word -r 1 -o @new    | --right-column
          1 | join @a.csv -r 1 -o @b.csv/new                       | cannot write
          """)
  void refusesWithAReason(int status, String line, String reason) {
    Call.job(folder, line).assertFailed(status, reason);
    assertThat(folder.resolve("new")).doesNotExist();
    assertThat(folder.resolve("a.csv")).isNotEmptyFile();
    assertThat(folder.resolve("b.csv")).isNotEmptyFile();
  }

  @Test
  void helpShowsOnlyTheOptionsThatApply() {
    assertThat(Call.job(folder, "join --help").out())
        .contains("spark-submit", "--strategy", "--right-column")
        .doesNotContain("--threads", "--pivots");
  }
}
