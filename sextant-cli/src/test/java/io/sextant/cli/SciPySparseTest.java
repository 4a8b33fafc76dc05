package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sparse matrices as SciPy saves them give the distances that it computes. */
@Tag("full")
class SciPySparseTest {
  private static final int ROWS = 12;

  @TempDir static Path folder;

  @BeforeAll
  static void writeFiles() {
    Programs.python(
        """
        import os, sys, numpy as np, scipy.sparse as sp
        from scipy.spatial.distance import cdist
        os.chdir(sys.argv[1])
        random = np.random.default_rng(1)
        x = random.integers(-9, 9, (12, 30)) * (random.random((12, 30)) < 0.2)
        x[[3, 11]] = 0
        np.save("dense.npy", x)
        np.savetxt("euclidean", cdist(x, x).ravel())
        np.savetxt("cosine", np.nan_to_num(cdist(x, x, "cosine"), nan=1).ravel())
        np.savetxt("inner-product", -(x @ x.T).ravel())
        for kind, dtype in ("csr", "f8"), ("csc", "f4"), ("coo", "i8"):
          sp.save_npz(kind, getattr(sp, kind + "_matrix")(x.astype(dtype)))
          sp.save_npz(kind + "-plain", getattr(sp, kind + "_array")(x.astype("i1")), compressed=False)
        coo = sp.coo_matrix(x)
        twice = np.r_[coo.data + 1, -np.ones(coo.nnz)], (np.tile(coo.row, 2), np.tile(coo.col, 2))
        sp.save_npz("repeats", sp.coo_matrix(twice, x.shape))
        sp.save_npz("bsr", sp.bsr_matrix(x))
        sp.save_npz("complex", sp.csr_matrix(x * 1j))
        sp.save_npz("nan", sp.csr_matrix([[1, 0], [0, np.nan]]))
        sp.save_npz("zeros", sp.csr_matrix((2, 5)))
        """,
        folder);
  }

  private static Run run(String words, String... files) {
    return Run.line("", words, Arrays.stream(files).map(folder::resolve).toArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"euclidean", "cosine", "inner-product"})
  void everyLayoutGivesTheSameDistances(String metric) throws IOException {
    List<String> expected = Files.readAllLines(folder.resolve(metric));
    for (String file : "csr csc coo csr-plain csc-plain coo-plain repeats".split(" ", -1)) {
      String queries = file.equals("csc") ? "dense.npy" : file + ".npz";
      Run run = run("search {} {} -k 12 --metric " + metric, file + ".npz", queries);
      List<String> distances = run.column("distance");
      assertThat(distances).as(file).hasSameSizeAs(expected);
      for (int i = 0; i < distances.size(); i++) {
        int cell = i / ROWS * ROWS + Integer.parseInt(run.column("match_id").get(i));
        assertThat(Double.parseDouble(distances.get(i)))
            .isCloseTo(Double.parseDouble(expected.get(cell)), within(1e-12));
      }
    }
  }

  @Test
  void otherMatricesAreReadOrRefusedByName() {
    assertThat(run("join {} -r 0", "zeros.npz").column("right_id")).containsExactly("1");
    run("join {} -k 1", "bsr.npz").assertFailed(1, "bsr", "tocsr");
    run("join {} -k 1", "complex.npz").assertFailed(1, "real numbers");
    run("join {} -k 1", "nan.npz").assertFailed(1, "NaN");
    run("join {} -k 1 --column data", "csr.npz").assertFailed(1, "no columns");
    run("join {} -k 1 --metric manhattan", "csr.npz").assertFailed(2, "sparse vectors");
  }
}
