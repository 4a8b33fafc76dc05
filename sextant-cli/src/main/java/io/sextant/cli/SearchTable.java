package io.sextant.cli;

import io.sextant.Hit;
import io.sextant.io.Dataset;
import io.sextant.io.TableWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The rows that a search prints. */
final class SearchTable<T> {
  private final Dataset<T> data;
  private final Dataset<T> queries;
  private final boolean showsText;
  private final boolean showsSimilarity;

  SearchTable(Dataset<T> data, Dataset<T> queries, boolean showsSimilarity) {
    this.showsSimilarity = showsSimilarity;
    this.data = data;
    this.queries = queries;
    this.showsText = data.isText();
  }

  List<String> hitColumns() {
    List<String> columns = new ArrayList<>(List.of("query_id", "match_id", "rank", "distance"));
    if (showsSimilarity) {
      columns.add("similarity");
    }
    if (showsText) {
      columns.addAll(List.of("query", "match"));
    }
    return Output.withKept(columns, data);
  }

  void writeHits(TableWriter table, int query, List<Hit<T>> hits) throws IOException {
    String queryId = queries.id(queries.recordOf(query));
    long rank = 0;
    for (Hit<T> hit : hits) {
      int match = data.recordOf(hit.id());
      table.text(queryId).text(data.id(match)).integer(++rank).number(hit.distance());
      if (showsSimilarity) {
        table.number(hit.similarity());
      }
      if (showsText) {
        // The text as the file has it: the index's copy may be normalised.
        table.text(String.valueOf(queries.objects().get(query)));
        table.text(String.valueOf(data.objects().get((int) hit.id())));
      }
      for (String kept : data.kept(match)) {
        table.text(kept);
      }
      table.endRow();
    }
  }

  List<String> countColumns() {
    return List.of("query_id", "count");
  }

  /** Writes a row for every record, so a query with an empty cell shows a count of 0. */
  void writeCounts(TableWriter table, long[] counts) throws IOException {
    int query = 0;
    for (int record = 0; record < queries.records(); record++) {
      boolean searched = query < counts.length && queries.recordOf(query) == record;
      table.text(queries.id(record)).integer(searched ? counts[query++] : 0).endRow();
    }
  }
}
