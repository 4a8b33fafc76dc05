package io.sextant.io;

import io.sextant.Index;
import io.sextant.internal.text.Cleaning;
import io.sextant.io.internal.Notes;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import io.sextant.text.CleanStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the records of a {@link SavedIndex} were read. What describes only one file, such as its
 * delimiter or encoding, is not among these settings.
 *
 * @param nextNumber the id of the next record that has none of its own
 * @param notes all the notes of the index, which hold the other settings
 */
public record IndexSettings(DataType<?> type, long nextNumber, Map<String, String> notes) {
  /** Reads the settings of the index in {@code folder}, which takes no metric. */
  public static IndexSettings of(Path folder) throws IOException {
    return from(Index.notes(folder), folder.toString());
  }

  static IndexSettings from(Map<String, String> notes, String name) throws InputException {
    try {
      IndexSettings settings =
          new IndexSettings(
              typeNamed(notes.getOrDefault("type", "")),
              Long.parseLong(notes.getOrDefault("next-number", "")),
              Map.copyOf(notes));
      settings.applyTo(new DataReader());
      return settings;
    } catch (IllegalArgumentException e) {
      throw new InputException(
          name,
          notes.containsKey("next-number")
              ? String.valueOf(e.getMessage())
              : "this index was not built from a file of records; open it in Java, with IndexBuilder");
    }
  }

  private static DataType<?> typeNamed(String name) {
    return DataType.named(name)
        .orElseThrow(() -> new IllegalArgumentException("it holds objects of an unknown type"));
  }

  /** Returns the notes in which an index or model keeps how {@code reader} read {@code first}. */
  public static Map<String, String> notesOf(DataReader reader, Dataset<?> first) {
    return notesOf(reader.options(false), first);
  }

  static Map<String, String> notesOf(ReadOptions options, Dataset<?> first) {
    Map<String, String> notes = new HashMap<>(first.rules());
    notes.put("type", first.type().toString());
    Notes.putList(notes, "column", options.fields.isEmpty() ? options.columns : List.of());
    Notes.putList(notes, "part", options.fields.stream().map(Field::type).toList());
    for (int i = 0; i < options.fields.size(); i++) {
      Field field = options.fields.get(i);
      Notes.putList(notes, "part." + i, field.columns());
      notes.put("part." + i + ".place", Boolean.toString(field.place()));
      notes.put("part." + i + ".integers", Boolean.toString(field.integers()));
    }
    Notes.putOptional(notes, "id", options.id);
    Notes.putOptional(notes, "as", options.content == Content.INTEGERS ? "integer" : null);
    Notes.putList(notes, "keep", options.keep);
    Notes.putList(notes, "kept-name", first.keptNames());
    notes.putAll(options.cleaning.notes());
    notes.put("any-length", Boolean.toString(options.anyLength));
    notes.put("places", Boolean.toString(options.places));
    notes.put("fragments", Integer.toString(options.fragments));
    return notes;
  }

  /** Returns the types of the ids and of each kept column. Release 0.1.0 saved only text. */
  List<ColumnType> labelTypes() {
    List<String> saved = Notes.list(notes, "label-type");
    return saved.size() == 1 + keptNames().size()
        ? saved.stream().map(ColumnType::named).toList()
        : Collections.nCopies(1 + keptNames().size(), ColumnType.TEXT);
  }

  /** Returns the notes once the index has this type, numbering and types of labels. */
  Map<String, String> notes(DataType<?> presentType, long presentNumber, List<ColumnType> labels) {
    Map<String, String> changed = new HashMap<>(notes);
    Notes.putList(changed, "label-type", labels);
    changed.put("type", presentType.toString());
    changed.put("next-number", Long.toString(presentNumber));
    return changed;
  }

  /** Returns whether records are read and compared as under {@code other}, widening aside. */
  public boolean readsLike(IndexSettings other) {
    boolean vectors = type instanceof VectorType && other.type instanceof VectorType;
    return (vectors || type == other.type) && lastingNotes().equals(other.lastingNotes());
  }

  private Map<String, String> lastingNotes() {
    Map<String, String> lasting = new HashMap<>(notes);
    lasting.keySet().removeIf(name -> name.matches("type|next-number|label-type.*"));
    return lasting;
  }

  /** Returns the compared columns as {@link DataReader#columns} took them, or none for fields. */
  public List<String> columns() {
    return Notes.list(notes, "column");
  }

  /** Returns the column of ids, or null. */
  public @Nullable String id() {
    return Notes.first(notes, "id");
  }

  /** Returns the kept columns as {@link DataReader#keep} was given them. */
  public List<String> keep() {
    return Notes.list(notes, "keep");
  }

  /** Returns the names of the kept columns in results. */
  public List<String> keptNames() {
    return Notes.list(notes, "kept-name");
  }

  /** Returns whether the case of text is folded. */
  public boolean ignoreCase() {
    return is("ignore-case");
  }

  /** Returns the steps that clean text. */
  public Set<CleanStep> clean() {
    return Cleaning.ofReader(notes).steps();
  }

  /** Returns the letters in a fragment, or 0. */
  public int fragments() {
    return Integer.parseInt(notes.getOrDefault("fragments", ""));
  }

  private boolean is(String note) {
    return Boolean.parseBoolean(notes.get(note));
  }

  /** Makes {@code reader} read as the index's records were read, and returns it. */
  DataReader applyTo(DataReader reader) {
    List<Field> fields = new ArrayList<>();
    for (String kind : Notes.list(notes, "part")) {
      String part = "part." + fields.size();
      fields.add(
          new Field(
              Notes.list(notes, part),
              typeNamed(kind),
              is(part + ".place"),
              is(part + ".integers")));
    }
    var _ =
        fields.isEmpty() ? reader.columns(columns().toArray(String[]::new)) : reader.fields(fields);
    if (reader.idColumn() == null) {
      Optional.ofNullable(id()).ifPresent(reader::id);
    }
    if (notes.containsKey("as.0")) {
      reader.expectingIntegers();
    }
    if (fragments() > 0) {
      reader.fragments(fragments());
    }
    reader.keep(keep().toArray(String[]::new)).clean(clean()).following(notes);
    return reader.anyLength(is("any-length")).places(is("places"));
  }
}
