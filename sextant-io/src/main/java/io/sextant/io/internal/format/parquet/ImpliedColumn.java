package io.sextant.io.internal.format.parquet;

import io.sextant.io.internal.stream.PartFile;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column that is not stored: a partition's cell, or pandas' {@code RangeIndex}.
 *
 * @param integers whether the cells are {@code Long}, rather than {@code String}
 * @param cells takes the number of a row
 */
record ImpliedColumn(String name, boolean integers, LongFunction<@Nullable Object> cells) {
  /**
   * Returns the column of a partition.
   *
   * @param ends the number of rows up to the end of each part
   */
  static ImpliedColumn ofPartition(String name, List<PartFile> parts, long[] ends) {
    List<@Nullable String> texts = new ArrayList<>();
    parts.forEach(part -> texts.add(part.partition().get(name)));
    // 007 stays text.
    boolean integers =
        texts.stream().allMatch(text -> text == null || text.matches("0|-?[1-9]\\d{0,17}"));
    TreeMap<Long, @Nullable Object> byEnd = new TreeMap<>();
    for (int part = ends.length - 1; part >= 0; part--) { // An empty part yields to the one before.
      String text = texts.get(part);
      byEnd.put(ends[part], integers && text != null ? (Object) Long.valueOf(text) : text);
    }
    return new ImpliedColumn(name, integers, row -> byEnd.higherEntry(row).getValue());
  }
}
