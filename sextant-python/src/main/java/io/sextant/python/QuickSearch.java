package io.sextant.python;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.Source;
import io.sextant.io.internal.format.BatchRows;
import io.sextant.io.internal.format.InMemory;
import io.sextant.table.IndexSearch;
import io.sextant.table.Matches;
import io.sextant.table.Table;
import io.sextant.table.TableIndex;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A small search that Python repeats on its own thread, with one crossing each time. One thread
 * uses it at a time. It gives up on whatever needs more: a warning, or so long that Ctrl-C must be
 * heard. Python then runs the search in the usual way.
 */
public final class QuickSearch {
  /** The arrays hold the answer. */
  public static final int DONE = 0;

  /** The arrays hold the matches' numbers, whose ids are in {@link #textIds}. */
  public static final int TEXT_IDS = 1;

  /** The arrays hold nothing of use. */
  public static final int GAVE_UP = 2;

  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final IndexSearch search;
  private final @Nullable Table vectors;
  private final MatchArrays arrays;
  private volatile long started;
  private volatile boolean noted;
  private String textIds = "";

  /** Python puts each call's queries in the memory of {@code vectors}, unless it passes a text. */
  public QuickSearch(
      Call call, TableIndex index, Spec limits, @Nullable Table vectors, MatchArrays arrays) {
    this.vectors = vectors;
    this.arrays = arrays;
    search =
        index
            .using(call.execution().cancelWhen(() -> System.nanoTime() - started > PATIENCE_NANOS))
            .notingTo(_ -> noted = true)
            .prepare(limits);
  }

  /** Searches for the vectors, or else for these texts with NUL between them. */
  public int find(@Nullable String texts) throws IOException {
    started = System.nanoTime();
    noted = false;
    Matches found;
    try {
      found = search.find(vectors != null ? vectors : tableOf(String.valueOf(texts)));
    } catch (CancellationException _) {
      return GAVE_UP;
    }
    if (noted) {
      return GAVE_UP;
    } else if (arrays.fill(found)) {
      return DONE;
    }
    StringJoiner ids = new StringJoiner("\0");
    for (int match = 0; match < found.size(); match++) {
      String id = found.id(match);
      if (id.indexOf('\0') >= 0) {
        return GAVE_UP;
      }
      ids.add(id);
    }
    textIds = ids.toString();
    return found.idType().equals(ColumnType.TEXT) ? TEXT_IDS : GAVE_UP;
  }

  /** Like a list that {@link Frame} describes, these have none of the index's columns. */
  private static Table tableOf(String joined) {
    String[] texts = joined.split("\0", -1);
    List<ColumnBatch> batch = List.of(new ColumnBatch(texts.length).text("value", i -> texts[i]));
    InMemory rows = (name, options, _) -> BatchRows.open(name, batch, options.withoutColumns());
    return Table.of(Source.of("queries", rows));
  }

  /** Returns the ids of the last search's matches, with NUL between them. */
  public String textIds() {
    return textIds;
  }
}
