package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.Original;
import io.sextant.io.Source;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Frames with awkward types and cells, in the Parquet of pandas, pyarrow, polars and DuckDB. */
class FrameRoundTripTest {
  @TempDir static Path folder;

  /** Beside each lies NAME.rows, with a line of id, name, x, y and town for each row in memory. */
  private static List<String> tables;

  @BeforeAll
  static void writeFiles() {
    String listing =
        Programs.python(
            """
            import datetime, decimal, os, sys, duckdb, numpy as np, pandas as pd, polars as pl
            import pyarrow as pa, pyarrow.parquet as pq
            os.chdir(sys.argv[1])
            random = np.random.default_rng(3)
            n = 240
            def some(*values):
              return [values[i] for i in random.integers(len(values), size=n)]
            words = ["NULL", "NA", "007", "Zo\\u00eb", "\\U0001f600", 'a"b', "a,b"] + [f"w{i}" for i in range(90)]
            towns = ["Ely", "St Ives", "a/b=c+d%"]
            frame = pd.DataFrame({
              "name": some(*words), "x": random.integers(-99, 99, n) / 8, "y": random.integers(-99, 99, n).astype("i2"),
              "town": sorted(some(*towns)),
              "risk": pd.Categorical(some("high", None, "low"), ["low", "unused", "high"], ordered=True),
              "code": pd.Categorical([f"c{i}" for i in random.permutation(n)]),
              "void": pd.Categorical([None] * n, ["b", "a"]),
              "count": pd.array(some(1, None, 2**60), "Int64"), "large": np.array(some(0, 2**64 - 1), "u8"),
              "flag": pd.array(some(True, None, False), "boolean"), "single": np.array(some(0.1, np.inf, np.nan), "f4"),
              "when": pd.to_datetime(random.integers(0, 2**60, n), utc=True).tz_convert("Asia/Kolkata"),
              "span": pd.to_timedelta(random.integers(0, 9999, n), unit="s"),
              "day": some(datetime.date(1, 1, 1), None), "price": some(decimal.Decimal("1.50"), None),
              "blob": some(b"", b"\\xff", None), "tags": some([], ["a", None], None), "nothing": [None] * n,
              "place": some({"lat": 1.5, "names": ["a"]}, None),
            })
            def note(name, rows, ids=range(n)):
              with open(name + ".rows", "w") as out:
                for id, row in zip(ids, rows.itertuples()):
                  print(id, row.name, float(row.x), float(row.y), row.town, sep="\\t", file=out)
              print(name)
            def by_pandas(name, rows, **options):
              rows.to_parquet(name, **options)
              note(name, rows, rows.index if rows.index.nlevels == 1 else range(n))
            by_pandas("pandas-plain", frame)
            by_pandas("pandas-groups", frame, row_group_size=50, compression="zstd", data_page_version="2.0")
            by_pandas("pandas-gzip", frame, compression="gzip", data_page_size=64, write_page_index=True)
            by_pandas("pandas-range", frame.set_axis(pd.RangeIndex(1001, 1001 + n, name='sh\\u00f6"p')), compression=None)
            by_pandas("pandas-reversed", frame.set_axis(pd.RangeIndex(2 * n, 0, -2)), compression="lz4")
            by_pandas("pandas-clash", frame.set_axis(pd.RangeIndex(n, name="x")))
            by_pandas("pandas-shuffled", frame.sample(frac=1, random_state=1))
            by_pandas("pandas-labelled", frame.set_index("code"))
            by_pandas("pandas-levels", frame.set_index(["code", "large"]))
            frame.to_parquet("pandas-folder", partition_cols=["town"], index=False)
            note("pandas-folder", frame)
            table = pa.Table.from_pandas(frame, preserve_index=False).drop_columns(["nothing"])
            pq.write_table(table, "arrow-bare", store_schema=False, use_dictionary=False)
            note("arrow-bare", frame)
            levels = pl.Enum(["low", "unused", "high"])
            polars = pl.from_arrow(table).with_columns(
              enum=pl.col("risk").cast(pl.String).cast(levels),
              enums=pl.Series(some(["high", "low"], [], None), dtype=pl.List(levels)),
              pair=pl.Series(some([1, 2], [3, 4]), dtype=pl.Array(pl.Int8, 2)))
            for name, options in {"plain": {}, "groups": {"row_group_size": 50, "compression": "snappy"}, "folder": {"partition_by": "town"}}.items():
              polars.write_parquet("polars-" + name, **options)
              note("polars-" + name, frame)
            simple = table.drop_columns(["span"])
            for name, options in {"plain": "", "v2": ", parquet_version v2", "folder": ", partition_by town"}.items():
              duckdb.sql(f"copy simple to 'duckdb-{name}' (format parquet {options})")
              note("duckdb-" + name, frame)

            pd.DataFrame({"shop": [100, 500, 101], "x": [1.0, 1, 50], "y": [2.0, 2, 60]}).set_index("shop").to_parquet("shops.parquet")
            for part in range(1500):
              os.makedirs(f"many/n={part // 500}", exist_ok=True)
              pq.write_table(pa.table({"name": [f"w{part % 1499}"]}), f"many/n={part // 500}/{part:04}.parquet")
            for log in "delta/_delta_log/0.json", "hudi/.hoodie/x", "iceberg/metadata/v1.metadata.json", "plain/metadata/notes":
              os.makedirs(os.path.dirname(log))
              open(log, "w").close()
              os.makedirs(log.split("/")[0] + "/data/y=1")
              pq.write_table(pa.table({"name": ["Acme"]}), log.split("/")[0] + "/data/y=1/0.parquet")
            """,
            folder);
    tables = listing.lines().toList();
  }

  @Test
  void everyLayoutGivesTheRowsInMemory() throws IOException {
    for (String table : tables) {
      Path file = folder.resolve(table);
      Dataset<?> texts = new DataReader().columns("name").keep("town").read(file);
      List<double[]> points =
          new DataReader().columns("x", "y").read(file, VectorType.DOUBLES).objects();
      List<String> rows = new ArrayList<>();
      for (int row = 0; row < texts.records(); row++) {
        double[] point = points.get(row);
        rows.add(
            String.join(
                "\t",
                texts.id(row),
                texts.text(row),
                "" + point[0],
                "" + point[1],
                texts.kept(row).getFirst()));
      }
      assertThat(rows).as(table).isEqualTo(Files.readAllLines(folder.resolve(table + ".rows")));
    }
  }

  @Test
  void dedupeLeavesTheFrameLessTheRows() {
    for (String table : tables) {
      Run run =
          Run.line(
              "",
              "dedupe {} --column name -r 0 -o {}",
              folder.resolve(table),
              folder.resolve(table + ".parquet"));
      assertThat(run.status()).as(table + ": " + run.err()).isZero();
    }
    Programs.python(
        """
        import os, sys, duckdb, pandas as pd, polars as pl, polars.testing
        os.chdir(sys.argv[1])
        for name in sys.argv[2].split():
          print(name, file=sys.stderr)
          copy, folder = name + ".parquet", name.endswith("folder")
          before, after = pl.read_parquet(name, hive_partitioning=folder), pl.read_parquet(copy)
          kept = before["name"].is_first_distinct()
          # A range of labels with gaps must be stored, and polars sees it as one more column.
          stored_range = name in ("pandas-range", "pandas-reversed", "pandas-clash")
          assert after.width == before.width + stored_range
          polars.testing.assert_frame_equal(after.select(before.columns), before.filter(kept))
          assert duckdb.sql(f"select name, town from '{copy}'").fetchall() == before.filter(kept)["name", "town"].rows()
          if name != "polars-folder":  # pandas refuses a column that is both stored and a partition.
            before, after = pd.read_parquet(name)[kept.to_list()], pd.read_parquet(copy)
            if before.index.name is None and name not in ("pandas-reversed", "pandas-shuffled", "pandas-levels"):
              before = before.reset_index(drop=True)
            if folder:
              before, after = before.astype({"town": str}), after.astype({"town": str})
            # Only pandas keeps categories that no row has, or their order, in the dictionary.
            pd.testing.assert_frame_equal(after, before, check_exact=True, check_categorical=name.startswith("pandas"))
        """,
        folder,
        String.join(" ", tables));
  }

  @Test
  void anIndexIsTheIdAndNoCoordinate() throws IOException {
    Path shops = folder.resolve("shops.parquet");
    for (String words : List.of("join {} -k 1", "join {} -k 1 --column 1-")) {
      Run run = Run.line("", words, shops);
      assertThat(run.column("left_id")).containsExactly("100", "500", "101");
      assertThat(run.column("distance")).startsWith("0", "0");
    }
    Dataset<?> old = new DataReader().following(Map.of()).read(Source.of(shops));
    assertThat(old.as(VectorType.DOUBLES).objects().getFirst()).containsExactly(1, 2, 100);
    assertThat(old.hasIds()).isFalse();
  }

  @Test
  void aTableWithALogIsRefusedAtAnyDepth() {
    Map.of("delta", "Delta", "hudi", "Hudi", "iceberg", "Iceberg")
        .forEach((table, kind) -> {
          for (String below : List.of("", "/data", "/data/y=1")) {
            Run.line("", "join {} --column name -r 0", folder.resolve(table + below))
                .assertFailed(1, kind, "plain Parquet");
          }
        });
    assertThat(
            Run.line("", "cluster {} --column y --id name -r 0", folder.resolve("plain/data"))
                .column("id"))
        .containsExactly("Acme");
  }

  @Test
  void aFolderThatGainsAPartIsNotCopied() throws IOException {
    Path first = folder.resolve("delta/data/y=1/0.parquet");
    Path partition = Files.createDirectories(folder.resolve("growing/y=1"));
    Files.copy(first, partition.resolve("1.parquet"));
    try (Original table =
        new DataReader().columns("name").readOriginal(Source.of(folder.resolve("growing")))) {
      Files.copy(first, partition.resolve("0.parquet"));
      assertThatThrownBy(() -> table.writeWithout(new BitSet(), OutputStream.nullOutputStream()))
          .hasMessageContaining("changed");
    }
  }

  @Test
  void partsMayOutnumberTheFilesThatCanBeOpen() {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "ulimit -n 1024 && exec \"$@\"", "sh"));
    command.addAll(Run.java("-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(Main.class.getName(), "join", folder.resolve("many").toString()));
    command.addAll(List.of("--column", "name", "--keep", "n", "-r", "0"));
    Run run = Programs.run(new ProcessBuilder(command));
    assertThat(run.column("right_id")).containsExactly("1499");
    assertThat(run.column("right_n")).containsExactly("2");
  }
}
