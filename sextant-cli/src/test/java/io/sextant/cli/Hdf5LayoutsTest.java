package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.DataReader;
import io.sextant.io.InputException;
import io.sextant.metric.VectorType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every layout, chunk index, filter and version that h5py writes gives the array's own numbers. */
class Hdf5LayoutsTest {
  @TempDir static Path folder;

  /** Each is a file, a dataset in it, and an npy file with the same numbers. */
  private static List<String[]> cases;

  @BeforeAll
  static void writeFiles() {
    String listing =
        Programs.python(
            """
            import itertools, os, sys, h5py, numpy as np
            os.chdir(sys.argv[1])
            random = np.random.default_rng(7)
            arrays = {
              "noise": random.normal(size=(37, 10)).astype("f4"),
              "cube": random.integers(-3, 3, size=(23, 5, 7)).astype(">i2"),
              "line": random.integers(0, 9, size=301).astype("f8"),
              "long": random.integers(0, 256, size=(1500, 3)).astype("u1"),
            }
            for name, array in arrays.items():
              np.save(name, array)
            filters = [
              {}, {"compression": "gzip"}, {"compression": "lzf"}, {"fletcher32": True},
              {"compression": "lzf", "shuffle": True, "fletcher32": True},
              {"compression": "gzip", "shuffle": True},
            ]

            def low_level(out, name, array, setup, most=None):
              plist = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
              setup(plist)
              space = h5py.h5s.create_simple(array.shape, most or array.shape)
              made = h5py.h5d.create(out.id, name.encode(), h5py.h5t.py_create(array.dtype), space, plist)
              h5py.Dataset(made)[...] = array

            def implicit(plist):
              plist.set_chunk((4, 3))
              plist.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)

            for libver, block in ("earliest", 0), ("v108", 0), ("v110", 512), ("v114", 0), ("latest", 0):
              file = libver + ".h5"
              with h5py.File(file, "w", libver=(libver, "latest"), userblock_size=block) as out:
                def add(source, **options):
                  name = f"d{len(out)}"
                  print(file, name, source, options)
                  return out.create_dataset(name, data=arrays[source], **options)
                for source, array in arrays.items():
                  add(source)
                  chunks = (1, 2) if source == "long" else (4, 3, 2)[: array.ndim]
                  for most in itertools.product(*[(n, n + 9, None) for n in array.shape]):
                    some = filters if source == "noise" else [filters[random.integers(len(filters))]]
                    for options in some:
                      add(source, chunks=chunks, maxshape=most, **options)
                  for options in filters:
                    add(source, chunks=array.shape, **options)
                noise = arrays["noise"]
                grown = out.create_dataset("grown", (50, 4), "f4", chunks=(4, 3), maxshape=(None, 20))
                grown[...] = 1
                grown.resize(noise.shape)
                grown[...] = noise
                raw = out.create_dataset("raw", data=noise, chunks=(4, 10), compression="gzip", shuffle=True)
                raw.id.write_direct_chunk((4, 0), noise[4:8].tobytes(), filter_mask=3)
                low_level(out, "compact", noise, lambda plist: plist.set_layout(h5py.h5d.COMPACT))
                low_level(out, "implicit", noise, implicit)
                low_level(out, "roomy", noise, implicit, (50, 20))
                for name in "grown", "raw", "compact", "implicit", "roomy":
                  print(file, name, "noise", name)

            with h5py.File("odd.h5", "w", libver="latest") as out:
              # Past 131,000 entries, the blocks of an extensible array have pages.
              out.create_dataset("paged", data=arrays["long"], chunks=(1, 3), maxshape=(None, 600))
              print("odd.h5 paged long paged")
              out.create_dataset("scaled", data=arrays["cube"], scaleoffset=0)
              for name, most in ("fixed", (3000, 3)), ("growing", (None, 3)), ("tree", (None, None)):
                out.create_dataset(name, (3000, 3), "f4", chunks=(1, 3), maxshape=most)[:1024] = 1
              brain = h5py.h5t.IEEE_F32LE.copy()
              brain.set_fields(15, 7, 8, 0, 7)
              brain.set_precision(16)
              brain.set_size(2)
              h5py.Dataset(h5py.h5d.create(out.id, b"bfloat", brain, h5py.h5s.create_simple((2, 2))))[...] = 1.5
            """,
            folder);
    cases = listing.lines().map(line -> line.split(" ", 4)).toList();
  }

  private static double[][] read(String file, String... dataset) throws InputException {
    return new DataReader()
        .columns(dataset)
        .read(folder.resolve(file), VectorType.DOUBLES)
        .objects()
        .toArray(double[][]::new);
  }

  @Test
  void everyLayoutGivesTheArray() throws InputException {
    assertThat(cases).hasSizeGreaterThan(500);
    for (String[] known : cases) {
      assertThat(Arrays.deepEquals(read(known[0], known[1]), read(known[2] + ".npy")))
          .as(String.join(" ", known))
          .isTrue();
    }
  }

  @Test
  void whatCannotBeReadIsRefusedByName() {
    assertThatThrownBy(() -> read("odd.h5", "scaled")).hasMessageContaining("scaleoffset");
    assertThatThrownBy(() -> read("odd.h5", "bfloat")).hasMessageContaining("standard type");
    for (String name : List.of("fixed", "growing", "tree")) {
      assertThatThrownBy(() -> read("odd.h5", name))
          .hasMessageContaining("never written, at [1024, 0]");
    }
  }
}
