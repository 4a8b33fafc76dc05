package io.sextant.io;

import io.sextant.Index;
import io.sextant.io.internal.Notes;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the records of a {@link SavedIndex} were read and are measured. What describes only one file,
 * such as its delimiter or encoding, is not among them.
 *
 * @param columns as {@link DataReader#columns} was given them; empty if there are fields
 * @param keep as {@link DataReader#keep} was given them
 * @param keptNames the names of those columns in results
 * @param fragments the letters in a fragment, or 0
 * @param nextNumber the id of the next record that has none of its own
 */
public record IndexSettings(
    DataType<?> type,
    Spelling metric,
    List<String> columns,
    List<Field> fields,
    @Nullable String id,
    List<String> keep,
    List<String> keptNames,
    boolean ignoreCase,
    boolean anyLength,
    int fragments,
    long nextNumber) {

  /** Reads the settings of the index in {@code folder}, which takes no metric. */
  public static IndexSettings of(Path folder) throws IOException {
    return from(Index.notes(folder), folder);
  }

  static IndexSettings from(Map<String, String> notes, Path folder) throws InputException {
    try {
      List<Field> fields = new ArrayList<>();
      for (String kind : Notes.list(notes, "part")) {
        fields.add(new Field(Notes.list(notes, "part." + fields.size()), typeNamed(kind)));
      }
      return new IndexSettings(
          typeNamed(notes.getOrDefault("type", "")),
          Notes.metric(notes),
          Notes.list(notes, "column"),
          fields,
          Notes.first(notes, "id"),
          Notes.list(notes, "keep"),
          Notes.list(notes, "kept-name"),
          Boolean.parseBoolean(notes.get("ignore-case")),
          Boolean.parseBoolean(notes.get("any-length")),
          Integer.parseInt(notes.getOrDefault("fragments", "")),
          Long.parseLong(notes.getOrDefault("next-number", "")));
    } catch (IllegalArgumentException e) {
      throw new InputException(
          folder.toString(),
          "this index was not built from a file of records; open it in Java, with IndexBuilder");
    }
  }

  private static DataType<?> typeNamed(String name) {
    return DataType.named(name).orElseThrow(IllegalArgumentException::new);
  }

  /** Returns the notes of an index with these settings, but for its type and its numbering. */
  Map<String, String> notes(DataType<?> presentType, long presentNumber) {
    Map<String, String> notes = new HashMap<>();
    notes.put("type", presentType.toString());
    Notes.putMetric(notes, metric);
    Notes.putList(notes, "column", columns);
    Notes.putList(notes, "part", fields.stream().map(field -> field.type().toString()).toList());
    for (int i = 0; i < fields.size(); i++) {
      Notes.putList(notes, "part." + i, fields.get(i).columns());
    }
    Notes.putOptional(notes, "id", id);
    Notes.putList(notes, "keep", keep);
    Notes.putList(notes, "kept-name", keptNames);
    notes.put("ignore-case", Boolean.toString(ignoreCase));
    notes.put("any-length", Boolean.toString(anyLength));
    notes.put("fragments", Integer.toString(fragments));
    notes.put("next-number", Long.toString(presentNumber));
    return notes;
  }

  /** Makes {@code reader} read as the index's records were read, and returns it. */
  DataReader applyTo(DataReader reader) {
    if (fields.isEmpty()) {
      reader.columns(columns.toArray(String[]::new));
    } else {
      reader.fields(fields);
    }
    if (id != null) {
      reader.id(id);
    }
    if (fragments > 0) {
      reader.fragments(fragments);
    }
    return reader.keep(keep.toArray(String[]::new)).ignoreCase(ignoreCase).anyLength(anyLength);
  }
}
