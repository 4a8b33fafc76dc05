package io.sextant.bench.workload;

import static io.sextant.bench.peer.Dictionaries.lucene;
import static io.sextant.bench.peer.Dictionaries.symSpell;
import static io.sextant.metric.VectorType.FLOATS;
import static io.sextant.metric.VectorType.UNSIGNED_BYTES;

import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.SearchLimit.Nearest;
import io.sextant.bench.harness.SearchLimit.Within;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.harness.Workload.Unit;
import io.sextant.bench.peer.Commands;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.SextantTools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * The list of workloads, with their peers and targets.
 *
 * @param launcher the {@code sextant} script
 */
public record Workloads(Tasks tasks, SextantTools sextant, Python python, Path launcher) {
  private static final SearchLimit TEN_NEAREST = new Nearest(10);

  /** With few queries, all that a hash table reads for them would stay in the processor's cache. */
  private static final int MANY = 10_000;

  public List<Workload<?>> all() {
    return Stream.of(
            strings(),
            new EditWorkloads(tasks, sextant, python).all(),
            new KeyWorkloads(tasks.data(), sextant, python).all(),
            new BitWorkloads(tasks.data(), sextant, python).all(),
            new SeriesWorkloads(tasks.data(), sextant).all(),
            vectors(),
            new TfIdfWorkloads(tasks, sextant, python).all(),
            new VectorWorkloads(tasks, sextant, python).all(),
            new JoinWorkloads(tasks, sextant, python).all(),
            threads(),
            commands())
        .flatMap(List::stream)
        .toList();
  }

  private List<Workload<?>> strings() {
    Tool<String> lucene = lucene().onFirst(256);
    Tool<String> rapidFuzz = python.rapidFuzz().onFirst(256);
    return List.of(
        batch(
            "words-r2",
            () -> tasks.words(MANY, new Within(2)),
            new Target(2, 5),
            List.of(symSpell(9), lucene, rapidFuzz)),
        batch(
            "words-r1",
            () -> tasks.words(MANY, new Within(1)),
            new Target(2, 8),
            List.of(symSpell(10), lucene, rapidFuzz)),
        batch(
            "words-k5",
            () -> tasks.words(1000, new Nearest(5)),
            new Target(15, 40),
            List.of(rapidFuzz)),
        batch("journals-r3", tasks::journals, Target.NONE, List.of(python.rapidFuzz())));
  }

  private List<Workload<?>> vectors() {
    return List.of(
        batch(
            "fashion-bytes",
            () -> tasks.fashion(UNSIGNED_BYTES, TEN_NEAREST),
            new Target(4, 8),
            List.of(python.faiss())),
        batch(
            "fashion-floats",
            () -> tasks.fashion(FLOATS, TEN_NEAREST),
            new Target(4, 8),
            List.of(python.faiss())),
        batch(
            "fashion-scaled",
            () -> tasks.scaledFashion(TEN_NEAREST),
            new Target(4, 8),
            List.of(python.faiss())),
        batch(
            "minilm-k10",
            () -> tasks.miniLm(TEN_NEAREST),
            new Target(2.5, 5),
            List.of(python.faissCosine())),
        batch(
            "minilm-product",
            () -> tasks.scaledMiniLm(TEN_NEAREST),
            new Target(2.5, 5),
            List.of(python.faissProduct())),
        batch("sift-k10", () -> tasks.sift(TEN_NEAREST), new Target(1, 2), List.of(python.faiss())),
        batch(
            "sift-truth",
            () -> tasks.sift(new Nearest(100)),
            Target.NONE,
            List.of(python.published(tasks::siftGroundTruth))),
        batch("uniform-8d", tasks::uniform, new Target(3, 6), List.of(python.kdTree())),
        batch(
            "gaussian-batch",
            () -> tasks.gaussian(1000, TEN_NEAREST),
            new Target(0.7, 2),
            List.of(python.faiss())),
        new Workload<>(
            "gaussian-single",
            () -> tasks.gaussian(32, TEN_NEAREST),
            Unit.QUERY,
            new Target(3, 6),
            sextant.oneAtATime(),
            List.of(python.faissOneAtATime())),
        batch(
            "glove-k10",
            () -> tasks.glove(TEN_NEAREST),
            Target.NONE,
            List.of(python.faiss(), python.kdTree())));
  }

  private List<Workload<?>> threads() {
    List<Workload<?>> all = new ArrayList<>();
    all.addAll(twoThreads("threads-words", () -> tasks.words(MANY, new Within(2))));
    all.addAll(twoThreads("threads-fashion", () -> tasks.fashion(UNSIGNED_BYTES, TEN_NEAREST)));
    return all;
  }

  private List<Workload<?>> commands() {
    return List.of(
        command(
            "command-words",
            tasks::wordCommand,
            tasks::wordFiles,
            Target.atLeast(2),
            Commands.search(
                "RapidFuzz script", Accuracy.EXACT, python.command("rapidfuzz"), tasks::wordFiles)),
        command(
            "command-fashion",
            () -> tasks.fashion(UNSIGNED_BYTES, TEN_NEAREST),
            tasks::fashionFiles,
            Target.NONE,
            Commands.search(
                "faiss script", Accuracy.FLOAT, python.command("faiss"), tasks::fashionFiles)),
        command(
            "command-tiny",
            tasks::tenLines,
            tasks::tenLineFiles,
            Target.atLeast(1 / 1.5),
            Commands.helloWorld()));
  }

  private <T> Workload<T> batch(
      String name, Callable<Task<T>> task, Target target, List<Tool<T>> peers) {
    return new Workload<>(name, task, Unit.QUERY, target, sextant.batch(), peers);
  }

  private <T> List<Workload<T>> twoThreads(String name, Callable<Task<T>> task) {
    SextantTools two = sextant.withThreads(2);
    Target target = Target.atLeast(1.8);
    return List.of(
        new Workload<>(
            name + "-batch", task, Unit.QUERY, target, two.batch(), List.of(sextant.batch())),
        new Workload<>(
            name + "-build", task, Unit.RUN, target, two.building(), List.of(sextant.building())));
  }

  private <T> Workload<T> command(
      String name,
      Callable<Task<T>> task,
      Callable<List<Path>> files,
      Target target,
      Tool<T> peer) {
    List<String> start = List.of(launcher.toString(), "search", "--plan=" + sextant.plan());
    Tool<T> search = Commands.search("`sextant search`", Accuracy.EXACT, start, files);
    return new Workload<>(name, task, Unit.RUN, target, search, List.of(peer));
  }
}
