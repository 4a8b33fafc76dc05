package io.sextant.bench.peer;

import io.sextant.bench.harness.ToolHit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the rows that {@code sextant search} and {@code peers.py} print. */
final class Tsv {
  private Tsv() {}

  /** Groups by query the rows that begin {@code query_id match_id rank distance}. */
  static List<List<ToolHit>> answers(Stream<String> rows, int queries) {
    List<List<ToolHit>> answers =
        Stream.<List<ToolHit>>generate(ArrayList::new).limit(queries).toList();
    rows.forEach(row -> {
      String[] cells = row.split("\t", 5);
      ToolHit match = new ToolHit(Integer.parseInt(cells[1]), Double.parseDouble(cells[3]));
      answers.get(Integer.parseInt(cells[0])).add(match);
    });
    return answers;
  }
}
