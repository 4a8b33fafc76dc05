package io.sextant.bench.workload;

import static io.sextant.metric.DataType.TEXT;

import io.sextant.bench.data.Synthetic;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.SearchLimit.Nearest;
import io.sextant.bench.harness.SearchLimit.Within;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.SextantTools;
import io.sextant.io.DataReader;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The workloads under TF-IDF on runs of three letters. Queries are held out of the data. */
record TfIdfWorkloads(Tasks tasks, SextantTools sextant, Python python) {
  private static final int QUERIES = 1000;

  List<Workload<?>> all() {
    List<Workload<?>> all = new ArrayList<>(on("journals", tasks::journalNames));
    all.addAll(on("cities", this::cities));
    return all;
  }

  private List<Workload<?>> on(String data, Callable<List<String>> texts) {
    return List.of(
        workload(data + "-k1", texts, new Nearest(1), new Target(5, 15)),
        workload(data + "-k10", texts, new Nearest(10), new Target(2, 6)),
        workload(data + "-s08", texts, new Within(0.2), new Target(15, 50)));
  }

  private Workload<String> workload(
      String name, Callable<List<String>> texts, SearchLimit goal, Target target) {
    return sextant.against(
        "tfidf-" + name, () -> task(texts.call(), goal), target, python.sparseDotTopn());
  }

  private static Task<String> task(List<String> texts, SearchLimit goal) {
    List<String> all = Synthetic.shuffled(texts, 1);
    return Task.holdingOut(
        TEXT, Metrics.tfidf(all.subList(0, all.size() - QUERIES)), all, QUERIES, goal);
  }

  /** Returns each city as "name, region", or as its name if it has no region. */
  private List<String> cities() throws IOException {
    var read =
        new DataReader()
            .columns("name")
            .keep("admin1")
            .read(tasks.data().find("cities.csv.gz"), TEXT);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < read.size(); i++) {
      String region = read.kept(read.recordOf(i)).getFirst();
      String text = read.objects().get(i) + (region.isEmpty() ? "" : ", " + region);
      texts.add(Normalizer.normalize(text, Normalizer.Form.NFC));
    }
    return texts;
  }
}
