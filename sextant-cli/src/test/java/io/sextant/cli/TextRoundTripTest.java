package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded frames with awkward cells, as pandas, polars and DuckDB write them in text formats. */
class TextRoundTripTest {
  @TempDir static Path folder;

  private static final String START =
      """
      import csv, datetime as dt, glob, os, random, sys
      import duckdb, pandas as pd, polars as pl
      os.chdir(sys.argv[1])
      """;

  private static final String KEYS = " --column name --id id --same zip --same day -r 0";

  private static List<String> files = List.of();

  /** Writes each frame in every layout, and works out the answers from the values in memory. */
  @BeforeAll
  static void writeFiles() {
    String script =
        """
        rng = random.Random(14)
        names = ["Oak Ltd", "Oak\\u00a0Ltd ", "\\u200bOak Ltd", "Oak, Ann", '"Rock on', 'Vinyl 12"',
                 '"Heroes" (live)', "a\\tb", "two\\nlines", "two\\r\\n\\r\\nlines", "Zoë; 東京", "a|b",
                 "back\\\\slash", "#7", "=1+1", "007", "7", "Null", "\\u00a0", "", None, None]
        days = [dt.datetime(2024, 2, 29), dt.datetime(2024, 2, 29, 13, 5), None]
        rows = [dict(id=f"r{i}", name=rng.choice(names), zip=rng.choice([94110, 94110, 501, None]),
                     day=rng.choice(days), e=[rng.randint(-2, 2) / 8, rng.choice([1e-5, 0.1])])
                for i in range(300)]

        def key(row):
          name = (row["name"] or "").replace("\\u00a0", " ").replace("\\u200b", "").strip()
          return (name, row["zip"], row["day"]) if name and row["zip"] and row["day"] else None

        def save(name, lines):
          open(name, "w").write("".join(line + "\\n" for line in lines))

        both = [(a, b) for i, a in enumerate(rows) for b in rows[i + 1:]]
        pairs = [(a["id"], b["id"]) for a, b in both if key(a) and key(a) == key(b)]
        save("pairs", map(" ".join, pairs))
        save("removed", {b for a, b in pairs})
        save("vectors", (a["id"] + " " + b["id"] for a, b in both if a["e"] == b["e"]))

        frame, typed = pd.DataFrame(rows), pl.DataFrame(rows)
        flat = typed.with_columns(e=pl.Series([str(row["e"]) for row in rows]))
        table = duckdb.from_arrow(typed.to_arrow())
        for end, mark in ("csv", ","), ("tsv", "\\t"):
          frame.to_csv(f"pandas.{end}", sep=mark, index=False)
          frame.to_csv(f"pandas-nan.{end}", sep=mark, na_rep="NaN", lineterminator="\\r\\n")
          frame.to_csv(f"pandas-all.{end}", sep=mark, index=False, quoting=csv.QUOTE_ALL)
          flat.write_csv(f"polars.{end}", separator=mark, null_value="NULL")
          flat.write_csv(f"polars-r.{end}", separator=mark, null_value="NA", quote_style="non_numeric")
          table.write_csv(f"duckdb.{end}", sep=mark, na_rep="\\\\N")
        frame.to_json("pandas.jsonl", orient="records", lines=True, date_format="iso")
        typed.write_ndjson("polars.jsonl")
        duckdb.sql("copy (from \\"table\\") to 'duckdb.jsonl'")
        print(*sorted(glob.glob("*.*")))
        """;
    files = List.of(Programs.python(START + script, folder).strip().split(" ", -1));
    assertThat(files).hasSize(15);
  }

  private static List<String> pairs(String words, Object... paths) {
    Run run = Run.line("", words + " --output-format jsonl", paths);
    assertThat(run.status()).as(run.err()).isZero();
    return run.out()
        .lines()
        .map(
            line -> line.replaceAll(".*\"left_id\":\"(\\w+)\".*\"right_id\":\"(\\w+)\".*", "$1 $2"))
        .sorted()
        .toList();
  }

  private static List<String> expected(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name)).stream().sorted().toList();
  }

  @Test
  void everyFileGivesThePairsOfTheFrame() throws IOException {
    assertThat(expected("pairs")).hasSizeGreaterThan(100);
    for (String file : files) {
      Path path = folder.resolve(file);
      assertThat(pairs("join {}" + KEYS, path)).as(file).isEqualTo(expected("pairs"));
      assertThat(pairs("join {} --column e --id id -r 0", path))
          .as(file)
          .isEqualTo(expected("vectors"));
    }
  }

  @Test
  void keysAgreeWhicheverProgramWroteThem() {
    Path first = folder.resolve(files.getFirst());
    List<String> own = pairs("join {} {}" + KEYS, first, first);
    for (String file : files) {
      assertThat(pairs("join {} {}" + KEYS, first, folder.resolve(file))).as(file).isEqualTo(own);
    }
  }

  @Test
  void dedupeGivesTheInputLessItsRows() throws IOException {
    Path kept = Files.createDirectory(folder.resolve("kept"));
    List<Object> arguments = new ArrayList<>(List.of(folder));
    for (String file : files) {
      Run run = Run.line("", "dedupe {} -o {}" + KEYS, folder.resolve(file), kept.resolve(file));
      assertThat(run.status()).as(run.err()).isZero();
      arguments.add(file);
    }
    String script =
        """
        def read(path):
          if path.endswith("jsonl"):
            return pd.read_json(path, lines=True, dtype=False)
          mark = "," if path.endswith("csv") else "\\t"
          return pd.read_csv(path, sep=mark, dtype=str, keep_default_na=False)

        removed = open("removed").read().split()
        for name in sys.argv[2:]:
          whole = read(name)
          rest = whole[~whole["id"].isin(removed)].reset_index(drop=True)
          pd.testing.assert_frame_equal(read("kept/" + name), rest, obj=name)
        """;
    Programs.python(START + script, arguments.toArray());
  }
}
