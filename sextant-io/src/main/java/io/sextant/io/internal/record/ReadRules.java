package io.sextant.io.internal.record;

import io.sextant.io.internal.Notes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a later file must be read by to agree with an earlier one, or with a saved index or model.
 *
 * @param version 0 for the rules of release 0.1.0, which takes cells, keys and the order of columns
 *     as they are written
 * @param missing the spellings of a missing value that were given, or null for the usual ones
 * @param names the compared columns of each field, if a header named them
 * @param same the number of columns in which records must agree, or 0 if that is open
 * @param different likewise for the columns in which they must differ
 */
public record ReadRules(
    int version,
    @Nullable List<String> missing,
    List<List<String>> names,
    int same,
    int different) {

  /** The rules for a first file. */
  public static final ReadRules LATEST = new ReadRules(1, null, List.of(), 0, 0);

  /** Reads the rules among the notes of an index or a model. */
  public static ReadRules of(Map<String, String> notes) {
    int version = number(notes, "rule.version");
    if (version > LATEST.version) {
      throw new IllegalArgumentException(
          "this was saved by a newer Sextant, which reads cells by other rules; upgrade");
    }
    List<List<String>> names = new ArrayList<>();
    while (notes.containsKey("rule.columns." + names.size() + ".0")) {
      names.add(Notes.list(notes, "rule.columns." + names.size()));
    }
    return new ReadRules(
        version,
        notes.containsKey("rule.missing") ? Notes.list(notes, "rule.missing") : null,
        names,
        number(notes, "rule.same"),
        number(notes, "rule.different"));
  }

  private static int number(Map<String, String> notes, String key) {
    return Integer.parseInt(notes.getOrDefault(key, "0"));
  }

  /** Returns what {@link #of} reads. */
  public Map<String, String> notes() {
    Map<String, String> notes = new TreeMap<>();
    notes.put("rule.version", Integer.toString(version));
    notes.put("rule.same", Integer.toString(same));
    notes.put("rule.different", Integer.toString(different));
    if (missing != null) {
      notes.put("rule.missing", Integer.toString(missing.size()));
      Notes.putList(notes, "rule.missing", missing);
    }
    for (int field = 0; field < names.size(); field++) {
      Notes.putList(notes, "rule.columns." + field, names.get(field));
    }
    return notes;
  }

  /** Says whether these are the rules of release 0.1.0. */
  public boolean isLegacy() {
    return version == 0;
  }

  /** Returns these rules with the spellings that were {@code given}, if any were. */
  public ReadRules withMissing(@Nullable List<String> given) {
    return given == null ? this : new ReadRules(version, given, names, same, different);
  }

  /** Returns the rules for the files after one that was read by these. */
  public ReadRules after(Selection read) {
    return new ReadRules(
        version, missing, names.isEmpty() ? read.names() : names, read.same(), read.different());
  }
}
