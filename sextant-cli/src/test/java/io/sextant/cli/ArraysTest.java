package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.Field;
import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bits, hashes, series and vectors, as NumPy, h5py, pandas and pyarrow store them. */
class ArraysTest {
  private static final List<DataType<?>> TANIMOTO = List.of(DataType.BITS);
  private static final List<DataType<?>> HAMMING = List.of(DataType.TEXT, DataType.BITS);
  private static final List<DataType<?>> JACCARD = List.of(DataType.TEXT);

  @TempDir static Path folder;

  @BeforeAll
  static void writeFiles() {
    Programs.python(
        """
        import gzip, json, os, pickle, sqlite3, sys, tarfile
        import duckdb, h5py, numpy as np, pandas as pd, pyarrow as pa, pyarrow.feather, pyarrow.orc, scipy.io
        import pyarrow.parquet as pq
        os.chdir(sys.argv[1])
        random = np.random.default_rng(5)
        def save(name, array):
          np.save(name, array)
          np.savez_compressed(name, array)
          with h5py.File(name + ".h5", "w") as out:
            out["x"] = array
          native = array.astype(array.dtype.newbyteorder("="))
          pq.write_table(pa.table({"x": list(native) if array.ndim > 1 else native}), name + ".parquet")
          with open(name + ".jsonl", "w") as out:
            out.writelines(json.dumps({"x": row}) + "\\n" for row in array.tolist())
        def vecs(name, array):
          with open(name, "wb") as out:
            out.writelines(np.int32(len(row)).tobytes() + row.tobytes() for row in array)

        bits = random.random((130, 128)) < 0.3
        packed = np.packbits(bits, axis=1)
        open("bits.hex", "w").writelines(row.tobytes().hex() + "\\n" for row in packed)
        open("bits.fps", "w").writelines(row.tobytes().hex() + "\\tid\\n" for row in np.packbits(bits, axis=1, bitorder="little"))
        for type in "bool", "u1", "i8", "f4":
          save("flags-" + type, bits.astype(type))
          frame = pd.DataFrame(bits.astype(type)).add_prefix("bit")
          frame.to_csv(f"columns-{type}.csv", index=False)
          frame.to_parquet(f"columns-{type}.parquet")
        for name, type in {"u1": "u1", "i1": "i1", "u8": ">u8", "i8": ">i8"}.items():
          save("packed-" + name, packed.view(type))
        vecs("flags.fvecs", bits.astype("f4"))
        vecs("flags.ivecs", bits.astype("i4"))
        vecs("packed.bvecs", packed)
        pd.DataFrame({"x": bits.astype(int).tolist()}).to_csv("cell.csv", index=False)
        for type in "i4", "u4", "i8", "u8":
          save("hash-" + type, np.array([0, 2**(8 * int(type[1]) - 1) + 1], "u" + type[1]).view(type))
        pq.write_table(pa.table({"x": [None] * 300 + bits.tolist()}), "nulls-first.parquet")
        save("counts", np.array([[1, 2, 3], [1, 2, 4]]))
        save("reals", np.array([[0.5, 1], [0, 1]]))
        save("late", np.concatenate([bits, bits * 2]).astype("u1"))
        pq.write_table(pa.table({"x": [2.0**60, 5.0]}), "rounded.parquet")
        save("padded", np.array([[0, 1, 2, np.nan], [0, 1, 2, 3], [9, 9, np.nan, np.nan], [np.nan] * 4], "f4"))
        save("gap", np.array([[0, np.nan, 2], [0, 1, 2]]))

        points = np.array([[0, 1], [5, 5], [0, 1], [9, 7]])
        for name, type in {"fbin": "f4", "u8bin": "u1", "i8bin": "i1"}.items():
          open("points." + name, "wb").write(np.int32(points.shape).tobytes() + points.astype(type).tobytes())
        np.savez("points", train=points, test=points[3:], names=["a"])
        open("t.csv.bgz", "wb").write(gzip.compress(b"id,name\\n7,Oak\\n") + gzip.compress(b"8,Oaks\\n"))

        table = pa.table({"name": ["a", "b"]})
        pa.feather.write_feather(table, "Arrow")
        with pa.ipc.new_stream("IPC", table.schema) as out:
          out.write(table)
        pa.orc.write_table(table, "ORC")
        pickle.dump(points, open("pickle", "wb"))
        sqlite3.connect("SQLite").execute("create table t (a)")
        duckdb.connect("DuckDB").execute("create table t (a int)").close()
        table.to_pandas().to_stata("Stata", version=118)
        scipy.io.savemat("MATLAB", {"x": points}, appendmat=False)
        with pa.CompressedOutputStream("lz4", "lz4") as out:
          out.write(b"name\\na\\n")
        with tarfile.open("tar", "w:gz") as out:
          out.add("bits.hex")
        open("RDS", "wb").write(gzip.compress(b"X\\n\\0\\0\\0\\3\\0\\4\\3\\1"))
        open("Avro", "wb").write(b"Obj\\1\\4\\x14avro.codec")
        """,
        folder);
  }

  private static Run run(String words, String... files) {
    return Run.line("", words, Arrays.stream(files).map(folder::resolve).toArray());
  }

  private static Dataset<?> read(List<DataType<?>> types, String file) throws InputException {
    DataReader reader = new DataReader().expecting(types);
    // Words above True and False might be a record.
    return (file.equals("columns-bool.csv") ? reader.header(true) : reader)
        .read(folder.resolve(file));
  }

  private static List<String> inEveryFormat(String... names) {
    return Arrays.stream(names)
        .flatMap(
            name -> List.of(".npy", ".npz", ".h5", ".parquet", ".jsonl").stream().map(name::concat))
        .toList();
  }

  private static void assertBits(List<DataType<?>> types, List<String> files)
      throws InputException {
    List<?> expected = read(TANIMOTO, "bits.hex").objects();
    for (String file : files) {
      assertThat(read(types, file).objects().equals(expected)).as(file + " for " + types).isTrue();
    }
  }

  @Test
  void booleansAndPackedIntegersAreTheBitsOfTheirHexDigits() throws InputException {
    for (List<DataType<?>> types : List.of(TANIMOTO, HAMMING, JACCARD)) {
      assertBits(types, List.of("nulls-first.parquet"));
      assertBits(types, inEveryFormat("flags-bool", "flags-u1", "flags-i8", "flags-f4"));
      assertBits(
          types,
          List.of(
              "flags.fvecs", "flags.ivecs", "packed.bvecs", "packed-u1.npy", "packed-u1.parquet"));
      for (String type : List.of("bool", "u1", "i8", "f4")) {
        assertBits(types, List.of("columns-" + type + ".csv", "columns-" + type + ".parquet"));
      }
    }
    assertBits(TANIMOTO, List.of("cell.csv"));
    assertBits(TANIMOTO, inEveryFormat("packed-u1", "packed-i1", "packed-u8", "packed-i8"));
    assertBits(HAMMING, inEveryFormat("packed-u1", "packed-i1", "packed-u8", "packed-i8"));
  }

  @Test
  void queriesForFingerprintsStartWithBitZero() throws InputException {
    Dataset<?> data = new DataReader().read(folder.resolve("bits.fps"));
    for (String file : inEveryFormat("flags-bool")) {
      Dataset<?> queries = new DataReader().readQueries(Source.of(folder.resolve(file)), data);
      assertThat(queries.objects().equals(data.objects())).as(file).isTrue();
    }
  }

  @Test
  void aStoredHashHasTheSizeOfItsType() throws InputException {
    for (String file : inEveryFormat("hash-i8", "hash-u8", "hash-i4", "hash-u4")) {
      if (!file.endsWith("4.jsonl")) {
        String expected = file.contains("4.") ? "80000001" : "8000000000000001";
        Dataset<?> integers = new DataReader().expectingIntegers().read(folder.resolve(file));
        assertThat(integers.objects().getLast()).as(file).hasToString(expected);
        assertThat(run("join {} --as hex -k 1", file).column("distance"))
            .as(file)
            .containsOnly("2");
      }
    }
    for (String file : inEveryFormat("hash-i8", "hash-u8")) {
      assertThat(run("join {} --metric hamming -k 1", file).column("distance"))
          .as(file)
          .containsOnly("2");
    }
    DataReader reader = new DataReader().expectingIntegers();
    Dataset<?> data = reader.read(folder.resolve("hash-i4.parquet"));
    assertThat(reader.parseQueries("query", List.of("-2147483647"), data).objects().getFirst())
        .isEqualTo(data.objects().getLast());
  }

  @Test
  void theRulesOfTheFirstReleaseKeepItsBits() throws InputException {
    DataReader old = new DataReader().following(Map.of());
    assertThat(
            old.readNew(Source.of(folder.resolve("packed-u8.h5")), DataType.BITS, List.of())
                .objects())
        .isEqualTo(read(List.of(DataType.FINGERPRINTS), "packed-u1.npy").objects());
    assertThat(
            old.readNew(Source.of(folder.resolve("hash-i4.parquet")), DataType.BITS, List.of())
                .objects()
                .getLast())
        .hasToString("ffffffff80000001");
    assertThat(
            old.readNew(Source.of(folder.resolve("flags-bool.h5")), DataType.BITS, List.of())
                .objects())
        .isEqualTo(new DataReader().read(folder.resolve("bits.fps")).objects());
    assertThat(
            old.readNew(Source.of(folder.resolve("flags-bool.parquet")), DataType.TEXT, List.of())
                .type())
        .isEqualTo(DataType.TEXT);
  }

  @Test
  void aFieldTakesTheSameBits() throws InputException {
    List<?> expected = read(TANIMOTO, "bits.hex").objects().stream().map(List::of).toList();
    for (String file :
        List.of(
            "flags-bool.parquet",
            "flags-i8.jsonl",
            "packed-u8.npy",
            "flags-bool.npy",
            "columns-u1.csv")) {
      DataReader reader = new DataReader().fields(List.of(new Field(List.of("1-"), DataType.BITS)));
      assertThat(reader.read(folder.resolve(file)).objects().equals(expected)).as(file).isTrue();
    }
    run("join {} --field x=jaccard -k 1", "flags-bool.parquet")
        .assertFailed(1, "holds bits", "tanimoto");
  }

  @Test
  void whatIsNotBitsIsNotTakenForThem() throws InputException {
    Run.line(
            "a,b,c\n1,0,1\n0,,1\n",
            "join - --input-format csv --column a,b,c --metric jaccard -k 1")
        .assertFailed(1, "line 3", "gap");
    assertThat(read(JACCARD, "counts.parquet").objects().getFirst()).isEqualTo("1 2 3");
    assertThat(read(HAMMING, "counts.jsonl").objects().getFirst()).isEqualTo("1 2 3");
    assertThatThrownBy(() -> read(HAMMING, "counts.npy")).hasMessageContaining("`as=integer`");
    assertThatThrownBy(() -> read(TANIMOTO, "rounded.parquet"))
        .hasMessageContaining("no exact integer");
    for (String file : inEveryFormat("reals")) {
      assertThatThrownBy(() -> read(TANIMOTO, file)).as(file).hasMessageContaining("0 and 1");
    }
    for (String file : inEveryFormat("late")) {
      assertThatThrownBy(() -> read(TANIMOTO, file))
          .as(file)
          .hasMessageContaining("the row holds 2");
    }
  }

  @Test
  void trailingNanIsPadding() {
    for (String file : inEveryFormat("padded")) {
      Run run = run("join {} --metric dtw -k 1", file);
      assertThat(run.column("distance")).as(file).hasSize(3).startsWith("1", "1");
    }
    run("join {} --metric dtw -k 1", "gap.npy").assertFailed(1, "row 0", "NaN");
    run("join {} -k 1", "padded.h5").assertFailed(1, "row 0", "NaN");
  }

  @Test
  void npzAndBigAnnFilesAreVectors() throws IOException {
    for (String type : List.of("fbin", "u8bin", "i8bin")) {
      assertThat(run("dedupe {} -r 0 -o {}", "points." + type, "unique." + type).status()).isZero();
      assertThat(
              new DataReader().read(folder.resolve("unique." + type), VectorType.DOUBLES).objects())
          .containsExactly(new double[] {0, 1}, new double[] {5, 5}, new double[] {9, 7});
    }
    assertThat(run("search {} {} -k 1", "points.npz", "points.npz").column("match_id"))
        .containsExactly("3");
    run("join {} -k 1 --column names", "points.npz").assertFailed(1, "real numbers");
    run("dedupe {} -r 0", "points.npz").assertFailed(1, "cluster");
    byte[] whole = Files.readAllBytes(folder.resolve("points.npz"));
    Files.write(folder.resolve("cut.npz"), Arrays.copyOf(whole, 300));
    run("join {} -k 1", "cut.npz").assertFailed(1, "cut.npz", "damaged");
    whole[200] ^= 1; // This lies among the numbers of the first array.
    Files.write(folder.resolve("changed.npz"), whole);
    run("join {} -k 1", "changed.npz").assertFailed(1, "changed.npz", "damaged");
  }

  @Test
  void otherBinaryFormatsAreRefusedByName() {
    for (String name :
        "Arrow IPC ORC pickle SQLite DuckDB Stata MATLAB lz4 tar RDS Avro".split(" ", -1)) {
      assertThatThrownBy(() -> new DataReader().read(folder.resolve(name)))
          .isInstanceOfSatisfying(
              InputException.class,
              e -> assertThat(e.problem()).contains(name).doesNotContain("UTF-8"));
    }
    assertThat(Run.line("ORCA\nORCS\nPARE\n", "join - -r 1").column("left"))
        .containsExactly("ORCA");
    assertThat(run("join {} --id id -r 1", "t.csv.bgz").column("right_id")).containsExactly("8");
  }

  @Test
  void anOptionWithoutEffectIsRefused() {
    for (String file : inEveryFormat("reals")) {
      run("join {} -k 1 --ignore-case", file).assertFailed(1, "--ignore-case", "no use");
      run("join {} -k 1 --sheet 1", file).assertFailed(1, "--sheet", "no use");
      run("join {} -k 1 --delimiter ;", file).assertFailed(1, "--delimiter", "no use");
      if (!file.endsWith("jsonl")) {
        run("join {} -k 1 --encoding latin1", file).assertFailed(1, "--encoding", "no use");
        run("join {} -k 1 " + (file.endsWith("parquet") ? "--no-header" : "--header"), file)
            .assertFailed(1, "header", "no use");
      }
    }
  }
}
