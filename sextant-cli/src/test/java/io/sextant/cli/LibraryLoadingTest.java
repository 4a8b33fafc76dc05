package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the formats' libraries do to a JVM of their own. */
class LibraryLoadingTest {
  @TempDir Path folder;

  private static Run inNewJvm(String option, Object... args) {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            option,
            "--enable-native-access=ALL-UNNAMED",
            "--add-modules=jdk.incubator.vector",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    return Programs.run(Stream.concat(java, Stream.of(args)).toArray());
  }

  @Test
  void aPlainSearchLoadsNone() throws IOException {
    Path words = Files.writeString(folder.resolve("words.txt"), "cat\ndog\n");
    Run run = inNewJvm("-verbose:class", "search", words, "--query", "cut", "-k", 1);
    assertThat(run.out()).contains("io.sextant.io.DataReader", "cut\tcat");
    assertThat(run.out().lines().map(line -> line.replaceAll(" source: .*", "")))
        .noneMatch(line ->
            line.matches(
                ".* [\\w.]*\\b(hardwood|jhdf|fastexcel|jackson|zstd|xz|snappy|lz4|slf4j|icu)\\..*"));
  }

  @Test
  void noneOfThemPrints() {
    Path table = folder.resolve("a.parquet");
    Path arrays = folder.resolve("a.hdf5");
    Programs.python(
        """
        import sys, h5py, pyarrow as pa, pyarrow.parquet as pq
        codecs = {"a": "snappy", "b": "gzip", "c": "zstd", "d": "lz4"}
        pq.write_table(pa.table({name: [1.0, 2.0] for name in codecs}), sys.argv[1], compression=codecs)
        with h5py.File(sys.argv[2], "w") as out:
          out.create_dataset("test", data=[[1.0] * 4] * 99, compression="lzf", fletcher32=True)
        """,
        table,
        arrays);
    Run run =
        inNewJvm("-Xmx64m", "search", table, arrays, "-k", 1, "-o", folder.resolve("b.parquet"));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat((run.out() + run.err()).lines()).allMatch(line -> line.contains("incubator"));
  }
}
