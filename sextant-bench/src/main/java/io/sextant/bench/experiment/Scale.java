package io.sextant.bench.experiment;

import io.sextant.Search;
import io.sextant.bench.data.CompanyNames;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.Timed;
import io.sextant.cluster.Clustering;
import io.sextant.cluster.Clusters;
import io.sextant.join.JoinStatistics;
import io.sextant.join.Joins;
import io.sextant.metric.Bits;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Jobs on millions of generated rows with planted duplicates, on two cores and within 4 GB. */
@Command(name = "scale", description = "Times and weighs large jobs, and a tenth of each.")
public final class Scale extends Experiment {
  /** Columns lie outside the heap. The rest of the 4 GB is for the JVM itself. */
  private static final List<String> LIMITS =
      List.of("-Xmx2g", "-XX:MaxDirectMemorySize=1500m", "-XX:ActiveProcessorCount=2");

  private static final int HASH_RADIUS = 4;

  /** One row in this many is a near copy of an earlier one. */
  private static final int PLANTED_EVERY = 10;

  /**
   * A job that generates the given number of rows, and then times itself and says what it found.
   */
  private record Job(String name, int rows, IntFunction<Timed<String>> run) {}

  private static final List<Job> JOBS =
      List.of(
          new Job("hashes-tenth", 1_000_000, Scale::joinHashes),
          new Job("hashes-full", 10_000_000, Scale::joinHashes),
          new Job("names-tenth", 200_000, Scale::dedupeNames),
          new Job("names-full", 2_000_000, Scale::dedupeNames));

  @Parameters(paramLabel = "JOB", description = "Names, or the starts of names. With none, all.")
  List<String> wanted = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    if (bench.forked == null) {
      bench.jvmFlags.addAll(0, LIMITS);
      return bench.forkEach(
          """
          | Job | Rows | Time | Peak memory | Found |
          | --- | ---: | ---: | ---: | --- |
          """,
          bench.select(JOBS.stream().map(Job::name).toList(), wanted));
    }
    for (Job job : JOBS) {
      if (job.name.equals(bench.forked)) {
        Timed<String> found = job.run.apply(job.rows);
        System.out.printf(
            Locale.ROOT,
            "| `%s` | %,d | %.1f s | %s | %s |%n",
            job.name,
            job.rows,
            found.seconds(),
            peakMemory(),
            found.value());
      }
    }
    return 0;
  }

  /** Joins random hashes, and throws unless every planted copy is paired with its original. */
  private static Timed<String> joinHashes(int rows) {
    SplittableRandom random = new SplittableRandom(1);
    List<Bits> hashes = new ArrayList<>(rows);
    int[] originals = new int[rows / PLANTED_EVERY];
    for (int id = 0; id < rows; id++) {
      long hash = random.nextLong();
      if (isPlanted(id)) {
        originals[id / PLANTED_EVERY] = random.nextInt(id);
        hash = hashes.get(originals[id / PLANTED_EVERY]).word(0);
        for (int flips = random.nextInt(HASH_RADIUS + 1); flips > 0; flips--) {
          hash ^= 1L << random.nextInt(Long.SIZE);
        }
      }
      hashes.add(Bits.of(hash));
    }
    return Timed.run(() -> {
      int[] planted = {0};
      JoinStatistics work =
          Joins.within(hashes, Metrics.bitHamming(), HASH_RADIUS)
              .forEachIds((left, right, _) -> {
                if (isPlanted(right) && originals[(int) right / PLANTED_EVERY] == left) {
                  planted[0]++;
                }
              });
      if (planted[0] != originals.length) {
        throw new IllegalStateException("only " + planted[0] + " planted pairs were found");
      }
      return String.format(
          Locale.ROOT, "%,d pairs, with all %,d planted", work.pairs(), planted[0]);
    });
  }

  /** Dedupes company names, and throws if a planted copy is kept beside its original. */
  private static Timed<String> dedupeNames(int rows) {
    Random random = new Random(1);
    List<String> names = new ArrayList<>(rows);
    int[] originals = new int[rows];
    for (int id = 0; id < rows; id++) {
      originals[id] = isPlanted(id) ? random.nextInt(id) : id;
      names.add(
          isPlanted(id)
              ? Synthetic.misspell(names.get(originals[id]), random)
              : CompanyNames.next(random));
    }
    return Timed.run(() -> {
      Clusters clusters = Clustering.of(names, Metrics.levenshtein(), Search.within(2)).leader();
      for (int id = 0; id < rows; id++) {
        if (isPlanted(id)
            && clusters.isRepresentative(id)
            && clusters.isRepresentative(originals[id])) {
          throw new IllegalStateException("row " + id + " was kept beside its original");
        }
      }
      return String.format(
          Locale.ROOT,
          "%,d removed; no planted copy kept beside its original",
          rows - clusters.count());
    });
  }

  private static boolean isPlanted(long id) {
    return id % PLANTED_EVERY == PLANTED_EVERY - 1;
  }

  /** Returns the most that the process has had resident, where Linux tells. */
  private static String peakMemory() throws IOException {
    Path status = Path.of("/proc/self/status");
    List<String> lines = Files.exists(status) ? Files.readAllLines(status) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .map(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
        .map(megabytes -> String.format(Locale.ROOT, "%,.0f MB", megabytes))
        .findFirst()
        .orElse("");
  }
}
