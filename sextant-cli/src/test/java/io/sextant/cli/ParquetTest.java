package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Parquet that pyarrow and pandas wrote, and that they read back. */
class ParquetTest {
  @TempDir static Path folder;

  private static final String START =
      """
      import datetime as dt, decimal, os, sys
      import numpy as np, pandas as pd, pyarrow as pa, pyarrow.parquet as pq
      os.chdir(sys.argv[1])
      """;

  @BeforeAll
  static void writeFiles() {
    Programs.python(
        START
            + """
            random = np.random.default_rng(1)
            names = ["Acme", None, "Acne", "Zürich AG", "Acme"]
            D = decimal.Decimal
            mixed = pa.table({
              "name": names,
              "Sepal.Length": pa.array([0.1, None, 2.5, float("nan"), 1], pa.float32()),
              "big": pa.array([2**64 - 1, None, 3, 4, 2**53 + 1], pa.uint64()),
              "small": pa.array([-1, 2, None, 4, 5], pa.int8()),
              "price": pa.array([D("1.50"), None, D("-2.25"), D(3), D(4)], pa.decimal128(20, 2)),
              "day": [dt.date(2024, 2, 29)] * 4 + [None],
              "at": pa.array([-1, 0, None, 1500, 2], pa.timestamp("ms", "UTC")),
              "flag": [True, False, None, True, True],
              "kind": pa.array(["a", "b", "a", "b", "a"]).dictionary_encode(),
              "tags": [["New York", "b"], [], ["New", "York", "b"], None, ["b", None, "New York"]],
              "hash": pa.array([b"\\x00\\xff", None, b"\\x00\\xfe", b"ab", b"\\xff\\xff"], pa.binary(2)),
              "place": [{"city": "Pune", "n": [1]}, None, {"city": None, "n": []}, None, {"city": "Lyon", "n": None}],
              "strict": pa.array([{"s": "x"}, None, {"s": ""}, None, {"s": "y"}], pa.struct([pa.field("s", pa.string(), False)])),
              "notes": pa.array([[("k", 1)], None, [], [("a", None), ("b", 2)], []], pa.map_(pa.string(), pa.int32())),
              "track": [[[0., 1.], [2., 3.]], None, [[]], [None, [4., None]], [[0., 1.]]],
              "series": [[1., 2., 3.], None, [1., 3.], [1., 2., 3., None], [9.]],
              "nothing": pa.nulls(5),
              "half": pa.array(np.float16([0.5, 1, 2, 3, 4])),
            })
            for codec in ["snappy", "gzip", "zstd", "lz4", "none", "brotli"]:
              pq.write_table(mixed, codec + ".parquet", compression=codec, row_group_size=3)
            pq.write_table(mixed, "v2.parquet", data_page_version="2.0", write_page_index=True)
            pq.write_table(mixed.select(["name", "at"]), "int96.parquet", flavor="spark")
            pq.write_table(mixed.slice(0, 0), "empty.parquet")
            for name in ["spark", "uneven", "hive/year=2024"]:
              os.makedirs(name)
              open(name + "/_SUCCESS", "w").close()
              pq.write_table(mixed.slice(0, 2), name + "/part-00000.snappy.parquet")
              rest = mixed.slice(2).drop_columns(["day"] if name == "uneven" else [])
              pq.write_table(rest, name + "/part-00001.snappy.parquet")

            points = random.random((30000, 5), np.float32)
            np.save("points.npy", points)
            flat = pa.array(points.ravel())
            fixed = pa.FixedSizeListArray.from_arrays(flat, 5)
            pq.write_table(pa.table({
              "label": np.arange(30000) % 7,
              "fixed": fixed,
              "list": fixed.cast(pa.list_(pa.float32())),
              "large": fixed.cast(pa.large_list(pa.float64())),
            }), "points.parquet", row_group_size=17000, data_page_size=4096)
            frame = pd.DataFrame(points, columns=list("abcde"), index=random.permutation(30000))
            frame.to_parquet("frame.parquet")
            pq.write_table(pa.table({"n": [1, 2], "v": [[1, 2], [2**53 + 1, 0]], "w": [[1, 2], [3, None]]}), "bad.parquet")
            pd.DataFrame({"name": names}).to_parquet("names.parquet", compression="none")
            """,
        folder);
  }

  private static Run run(String words, String... files) {
    return Run.line("", words, Arrays.stream(files).map(folder::resolve).toArray());
  }

  @Test
  void everyTypeReadsAsTextUnderEveryCodec() {
    for (String file : List.of("snappy", "gzip", "zstd", "lz4", "none", "v2")) {
      Run run = run("cluster {} -r 0 --column name --id big --keep 2,4-12,half", file + ".parquet");
      assertThat(run.column("id"))
          .containsExactly("18446744073709551615", "", "3", "4", "9007199254740993");
      assertThat(run.column("text")).containsExactly("Acme", "", "Acne", "Zürich AG", "Acme");
      assertThat(run.column("Sepal.Length")).containsExactly("0.1", "", "2.5", "", "1");
      assertThat(run.column("small")).containsExactly("-1", "2", "", "4", "5");
      assertThat(run.column("price")).containsExactly("1.50", "", "-2.25", "3.00", "4.00");
      assertThat(run.column("day")).startsWith("2024-02-29").endsWith("");
      assertThat(run.column("at")).startsWith("1969-12-31T23:59:59.999Z", "1970-01-01T00:00:00Z");
      assertThat(run.column("flag")).startsWith("true", "false", "");
      assertThat(run.column("kind")).startsWith("a", "b");
      assertThat(run.column("hash")).startsWith("00ff", "");
      assertThat(run.column("place.city")).containsExactly("Pune", "", "", "", "Lyon");
      assertThat(run.column("half")).startsWith("0.5", "1");
      assertThat(run.err()).contains("1 record has an empty cell").hasLineCount(1);
    }
    assertThat(run("cluster {} -r 0 --column name --keep at", "int96.parquet").column("at"))
        .startsWith("1969-12-31T23:59:59.999Z");
    assertThat(run("join {} -r 1 --column name", "empty.parquet").column("distance")).isEmpty();
  }

  @Test
  void listsAndColumnsOfNumbersGiveTheArraysResult() {
    String search = "search {} {} -k 3 --query-limit 20";
    String expected = run(search, "points.npy", "points.npy").out();
    assertThat(expected).hasLineCount(61);
    for (String column : List.of("fixed", "list", "large")) {
      Run run = run(search + " --column " + column, "points.parquet", "points.parquet");
      assertThat(run.out()).as(run.err()).isEqualTo(expected);
    }
    assertThat(run(search, "frame.parquet", "frame.parquet").column("distance"))
        .isEqualTo(run(search, "points.npy", "points.npy").column("distance"));
    run("index build {} --column list --output {}", "points.parquet", "index");
    assertThat(run(search, "index", "points.npy").out()).isEqualTo(expected);
    run(search, "points.parquet", "points.npy").assertFailed(1, "--column", "'fixed'");
  }

  @Test
  void cellsServeEveryKindOfMetric() {
    String file = "snappy.parquet";
    assertThat(run("join {} -r 0.75 --column tags --metric jaccard", file).column("distance"))
        .containsExactly("0", "0.75", "0.75");
    assertThat(run("join {} -r 1 --column series --metric dtw", file).column("distance"))
        .containsExactly("0", "1", "1");
    for (String metric : List.of("", " --metric hamming", " --as hex")) {
      assertThat(run("join {} -r 8 --column hash" + metric, file).column("distance"))
          .containsExactly("1", "8", "8", "7");
    }
    assertThat(run("join {} -r 3 --column big --as hex", file).column("distance"))
        .containsExactly("2", "3", "3");
    assertThat(run("join {} -r 9 --column name --different kind", file).column("right_id"))
        .containsExactly("3", "3", "4");
    assertThat(
            run("join {} -r 3 --field name=levenshtein --field half=euclidean", file)
                .column("distance"))
        .contains("2.5");
  }

  @Test
  void isFoundByContentInAFolderOrCompressed() throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.gz")))) {
      Files.copy(folder.resolve("zstd.parquet"), out);
    }
    for (String file : List.of("spark", "hive", "a.gz")) {
      assertThat(run("join {} -r 0 --column name", file).column("right_id")).containsExactly("4");
    }
    assertThat(Run.line("PAR1\nPAR2\n", "join - -r 1").column("left")).containsExactly("PAR1");
  }

  @Test
  void refusalsNameThePlaceAndTheCure() {
    run("join {} -r 1 --column name", "brotli.parquet").assertFailed(1, "BROTLI", "zstd");
    run("join {} -r 1 --column v", "bad.parquet").assertFailed(1, "row 1", "9007199254740993");
    run("join {} -r 1 --column w", "bad.parquet").assertFailed(1, "row 1", "NaN");
    run("join {} -r 1 --column small,half", "gzip.parquet").assertFailed(1, "row 2", "empty");
    run("join {} -r 1 --column nom", "gzip.parquet").assertFailed(1, "'nom'", "'name'");
    run("join {} -r 1 --column name", "uneven").assertFailed(1, "uneven");
    run("join {} -r 1 --column name -o {}", "spark", "spark/x.parquet").assertFailed(2, "inside");
    run("join {} -r 1 --count -o {}", "names.parquet", "x.parquet").assertFailed(2, "one number");
    run("dedupe {} -r 1 --column name", "int96.parquet").assertFailed(1, "INT96", "cluster");
  }

  @Test
  @Timeout(60)
  void damageGivesALineOrAResult() throws IOException {
    byte[] whole = Files.readAllBytes(folder.resolve("names.parquet"));
    Files.write(folder.resolve("cut.parquet"), Arrays.copyOf(whole, whole.length / 2));
    run("join {} -r 1", "cut.parquet").assertFailed(1, "cut.parquet", "again");
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      byte[] damaged = whole.clone();
      damaged[5 + random.nextInt(250)] = (byte) random.nextInt();
      Files.write(folder.resolve("damaged.parquet"), damaged);
      Run run = run("join {} -r 1 --quiet", "damaged.parquet");
      if (run.status() != 0) {
        assertThat(run.err()).contains("damaged.parquet").doesNotContain("bug").hasLineCount(1);
      }
    }
  }

  @Test
  void pyarrowReadsWhatIsWritten() throws IOException {
    List<String> copied = List.of("snappy", "gzip", "zstd", "lz4", "none", "v2", "empty");
    for (String file : copied) {
      succeeds("dedupe {} --column name -r 1 -o {}", file + ".parquet", file + "-less.parquet");
    }
    succeeds("dedupe {} --column name -r 1 -o {}", "spark", "spark-less.parquet");
    succeeds(
        "dedupe {} --column a -r 0 --metric manhattan -o {}",
        "frame.parquet",
        "frame-less.parquet");
    succeeds("dedupe {} --column label -r 0 -o {}", "points.parquet", "points-less.parquet");
    succeeds("embed {} --method fastmap --dimensions 2 -o {}", "names.parquet", "map.parquet");
    succeeds("join {} --column hash -r 0 -o {}", "none.parquet", "no-pairs.parquet");
    succeeds("search {} {} -k 2 --limit 50 -o {}", "points.npy", "points.npy", "hits.tsv");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Path points = folder.resolve("points.npy");
    Run.writingTo(
        out, "", "search", points, points, "-k", 2, "--limit", 50, "--output-format", "parquet");
    Files.write(folder.resolve("hits.parquet"), out.toByteArray());
    Programs.python(
        START
            + """
            def check(given, copy, rows):
              old, new = pq.read_table(given), pq.read_table(copy)
              assert new.schema.equals(old.schema, check_metadata=True), (old.schema, new.schema)
              assert repr(new.to_pylist()) == repr([old.to_pylist()[i] for i in rows]), copy
            for name in ["snappy", "gzip", "zstd", "lz4", "none", "v2"]:
              check(name + ".parquet", name + "-less.parquet", [0, 1, 3])
            check("spark", "spark-less.parquet", [0, 1, 3])
            check("empty.parquet", "empty-less.parquet", [])
            assert pq.read_table("points-less.parquet").equals(pq.read_table("points.parquet")[:7])
            frame = pd.read_parquet("frame.parquet").drop_duplicates("a")
            assert len(frame) < 30000 and pd.read_parquet("frame-less.parquet").equals(frame)
            text = pd.read_csv("hits.tsv", sep="\\t", float_precision="round_trip")
            pd.testing.assert_frame_equal(pd.read_parquet("hits.parquet"), text)
            assert [str(t) for t in pq.read_schema("no-pairs.parquet").types] == ["int64", "int64", "double"]
            mapped = pq.read_table("map.parquet").to_pydict()
            assert [x is None for x in mapped["x1"]] == [False, True, False, False, False]
            assert mapped["text"][3] == "Zürich AG"
            """,
        folder);
  }

  private static void succeeds(String words, String... files) {
    Run run = run(words, files);
    assertThat(run.status()).as(run.err()).isZero();
  }
}
