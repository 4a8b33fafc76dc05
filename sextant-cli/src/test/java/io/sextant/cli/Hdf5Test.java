package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** HDF5 that h5py wrote, and the ground truth that is made of it. */
class Hdf5Test {
  @TempDir static Path folder;

  @BeforeAll
  static void writeFiles() {
    Programs.python(
        """
        import os, sys, h5py, numpy as np
        os.chdir(sys.argv[1])
        random = np.random.default_rng(1)
        train, test = random.normal(size=(30001, 12)).astype("f4"), random.normal(size=(9, 12)).astype("f4")

        def save(name, distance, train, test, far, file={}, **options):
          with h5py.File(name + ".hdf5", "w", **file) as out:
            out.attrs["distance"] = distance
            out.create_dataset("train", data=train, **options)
            out["test"] = test
            out["more/rows"] = test[:2]
          nearest = np.argsort(far, axis=1, kind="stable")[:, :10]
          np.insert(nearest, 0, 10, axis=1).astype("<i4").tofile(name + ".expected")

        a, b = test.astype("f8"), train.astype("f8")
        far = np.linalg.norm(a[:, None] - b, axis=2)
        save("plain", "euclidean", train, test, far)
        save("big-endian", "euclidean", train.astype(">f8"), test, far, {"userblock_size": 512})
        save("gzip", "euclidean", train, test, far, compression="gzip", shuffle=True, chunks=(700, 5))
        save("lzf", "euclidean", train, test, far, {"libver": "latest"}, compression="lzf", maxshape=(None, 12))
        save("cubes", "euclidean", train.reshape(-1, 3, 4), test, far, chunks=(999, 2, 3), shuffle=True, fletcher32=True)
        save("dot", "dot", train, test, far)
        save("angular", "angular", train, test, -a @ b.T / np.linalg.norm(b, axis=1))
        a, b = random.random((9, 72)) < 0.5, random.random((500, 72)) < 0.5
        differ, either = (a[:, None] != b).sum(axis=2), (a[:, None] | b).sum(axis=2)
        save("hamming", "hamming", b, a, differ)
        save("packed", "hamming", np.packbits(b, axis=1), np.packbits(a, axis=1), differ)
        save("jaccard", "jaccard", b, a, differ / either)
        save("sparse", "jaccard", np.nonzero(b)[1], np.nonzero(a)[1], differ / either)
        with h5py.File("sparse.hdf5", "a") as out:
          out["size_train"], out["size_test"] = b.sum(axis=1), a.sum(axis=1)
        with h5py.File("odd.hdf5", "w") as out:
          out["words"] = ["a", "b"]
          out["loop"] = out
          out.create_dataset("unwritten", (10**9, 1000), "f4")
          out.create_dataset("holes", (10**9, 1000), "f4", chunks=(10, 1000))[0] = 1
          out["serials"] = [[1], [2**53 + 1]]
        with h5py.File("small.hdf5", "w") as out:
          out.create_dataset("only", data=test, compression="gzip")
        """,
        folder);
  }

  private static Run run(String words, String... files) {
    return Run.line("", words, Arrays.stream(files).map(folder::resolve).toArray());
  }

  @Test
  void groundTruthIsNumPysUnderTheFilesOwnDistance() {
    for (String name :
        List.of(
            "plain",
            "big-endian",
            "gzip",
            "lzf",
            "cubes",
            "angular",
            "hamming",
            "packed",
            "jaccard",
            "sparse")) {
      Run run = run("search {} {} -k 10 -o {}", name + ".hdf5", name + ".hdf5", name + ".ivecs");
      assertThat(run.err()).as(name).isEmpty();
      assertThat(folder.resolve(name + ".ivecs"))
          .hasSameBinaryContentAs(folder.resolve(name + ".expected"));
    }
  }

  @Test
  void optionsChooseTheDatasetAndTheMetric() {
    run("search {} {} -k 10 --metric euclidean -o {}", "dot.hdf5", "dot.hdf5", "dot.ivecs");
    assertThat(folder.resolve("dot.ivecs")).hasSameBinaryContentAs(folder.resolve("dot.expected"));
    assertThat(
            run("search {} {} -k 1 --column test --query-column /more/rows", "lzf.hdf5", "lzf.hdf5")
                .column("distance"))
        .containsExactly("0", "0");
    assertThat(run("join {} -k 1", "small.hdf5").column("distance")).hasSize(9);
  }

  @Test
  void aSavedIndexTakesTrainAndKeepsTheDistance() {
    run("index build {} --output {}", "jaccard.hdf5", "index");
    run("index add {} {}", "index", "jaccard.hdf5");
    assertThat(run("index info {}", "index").out()).contains("tanimoto").containsPattern("1,?000");
    run("search {} {} -k 1 -o {}", "index", "jaccard.hdf5", "x.ivecs").assertFailed(2, "saved");
  }

  @Test
  void refusalsNameTheCure() {
    run("join {} -k 1", "dot.hdf5").assertFailed(1, "'dot'", "--metric");
    run("join {} -k 1", "odd.hdf5").assertFailed(1, "'train'", "--column", "'holes'");
    run("join {} -k 1 --column words", "odd.hdf5").assertFailed(1, "not an array of numbers");
    run("join {} -k 1 --column unwritten", "odd.hdf5").assertFailed(1, "never written");
    run("join {} -k 1 --column holes", "odd.hdf5").assertFailed(1, "odd.hdf5", "chunk");
    run("join {} -k 1 --column serials", "odd.hdf5").assertFailed(1, "row 1", "2^53");
    run("dedupe {} -r 1", "plain.hdf5").assertFailed(1, "sextant cluster");
    run("join {} -r 1 -o {}", "small.hdf5", "x.ivecs").assertFailed(2, "needs -k");
    run("cluster {} -r 1 -o {}", "small.hdf5", "x.ivecs").assertFailed(2, "search and join");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void damageGivesALineOrAResult() throws IOException {
    byte[] plain = Files.readAllBytes(folder.resolve("cubes.hdf5"));
    Files.write(folder.resolve("cut.hdf5"), Arrays.copyOf(plain, plain.length - 9));
    run("join {} -k 1", "cut.hdf5").assertFailed(1, "cut.hdf5", "cut short");
    byte[] whole = Files.readAllBytes(folder.resolve("small.hdf5"));
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      byte[] damaged = whole.clone();
      damaged[8 + random.nextInt(1500)] = (byte) random.nextInt();
      Files.write(folder.resolve("damaged.hdf5"), damaged);
      Run run = run("join {} -r 1 --quiet", "damaged.hdf5");
      if (run.status() != 0) {
        assertThat(run.err()).contains("damaged.hdf5").doesNotContain("bug").hasLineCount(1);
      }
    }
  }

  @Test
  void aBlockThatClaimsMoreThanTheFileIsDamageEvenInASmallHeap() throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve("small.hdf5"));
    bytes[107] = 0x7f; // The top byte of the size of the root group's header.
    Path file = Files.write(folder.resolve("claim.hdf5"), bytes);
    List<String> command = Run.java("-Xmx64m", "-XX:TieredStopAtLevel=1");
    command.addAll(List.of(Main.class.getName(), "join", file.toString(), "-k", "1"));
    assertThat(Programs.run(new ProcessBuilder(command)).err()).contains("claim.hdf5", "damaged");
  }

  @Test
  void groundTruthHasARowForEachRecordAndFillsItWithMinusOne() throws IOException {
    Path truth = folder.resolve("short.ivecs");
    Run.line(
        "id,name\na,cat\nb,\nc,cut\nd,zebra\n",
        "join - --input-format csv --id id --column name -k 2 -r 1 -o {}",
        truth);
    int[] numbers = new int[(int) Files.size(truth) / Integer.BYTES];
    ByteBuffer.wrap(Files.readAllBytes(truth))
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .get(numbers);
    assertThat(numbers).containsExactly(2, 2, -1, 2, -1, -1, 2, 0, -1, 2, -1, -1);
  }
}
