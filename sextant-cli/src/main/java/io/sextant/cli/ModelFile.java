package io.sextant.cli;

import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Method;
import io.sextant.embed.ModelException;
import io.sextant.embed.Models;
import io.sextant.embed.SavedModel;
import io.sextant.io.Dataset;
import io.sextant.io.internal.Notes;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A saved embedding, with notes of the options that made its objects and measured them. Options
 * that only describe one file, such as its delimiter, are not among them.
 */
final class ModelFile {
  final DataType<?> type;
  final Method method;
  final int columns;

  private final Path file;
  private final SavedModel saved;

  ModelFile(Path file) throws ModelException {
    this.file = file;
    try {
      saved = Models.open(file);
    } catch (ModelException e) {
      throw e;
    } catch (IOException e) {
      throw new BadInput(file, Files.exists(file) ? "cannot read it" : "no such file");
    }
    type = note("type", name -> DataType.named(name).orElseThrow(IllegalArgumentException::new));
    method = note("method", Method::named);
    columns = note("dimensions", text -> Fit.to(Integer.parseInt(text)).dimensions());
  }

  static <T> void write(
      OutputStream out,
      Method method,
      FittedEmbedding<T> embedding,
      Coordinates<T> fitted,
      MetricOptions metric,
      InputOptions input,
      boolean ignoreCase)
      throws IOException {
    Dataset<T> data = fitted.data();
    Map<String, String> notes = new HashMap<>();
    notes.put("type", data.type().toString());
    notes.put("method", method.toString());
    notes.put("dimensions", Integer.toString(fitted.columns()));
    Notes.putMetric(notes, metric.spelling(data.type()));
    Notes.putList(notes, "column", List.of(input.columns));
    Notes.putList(notes, "keep", List.of(input.keep));
    Notes.putOptional(notes, "id", input.id);
    Notes.putOptional(notes, "fragments", input.fragments);
    if (ignoreCase) {
      notes.put("ignore-case", "true");
    }
    Notes.putList(notes, "object", data.type() == DataType.DISTANCES ? data.ids() : List.of());
    Models.write(out, embedding, Codec.of(data.type()), notes);
  }

  /** Fills in the options that were not given. */
  void restore(MetricOptions metric, InputOptions input) {
    metric.follow(Notes.metric(saved.notes()), "the model");
    if (input.columns.length == 0) {
      input.columns = list("column").toArray(String[]::new);
    }
    if (input.keep.length == 0) {
      input.keep = list("keep").toArray(String[]::new);
    }
    if (input.id == null) {
      input.id = first("id");
    }
    if (input.fragments == null && first("fragments") != null) {
      input.fragments = note("fragments.0", Integer::valueOf);
    }
  }

  boolean ignoresCase() {
    return Boolean.parseBoolean(saved.notes().get("ignore-case"));
  }

  /** Returns the ids of a distance matrix's objects. */
  List<String> objectIds() {
    return list("object");
  }

  /** Returns a type that holds both the model's objects and these. */
  DataType<?> typeFor(Dataset<?> data) {
    return type instanceof VectorType && data.type() != type ? VectorType.DOUBLES : type;
  }

  <T> FittedEmbedding<T> load(Metric<T> metric, DataType<T> wanted) throws ModelException {
    // Vectors of every type are saved as doubles, so any type that holds them can read them.
    Codec<T> codec = Codec.of(wanted);
    return saved.load(metric, new Codec<>(Codec.of(type).name(), codec.encoder(), codec.decoder()));
  }

  private List<String> list(String name) {
    return Notes.list(saved.notes(), name);
  }

  private @Nullable String first(String name) {
    return Notes.first(saved.notes(), name);
  }

  private <V> V note(String name, Function<String, V> parser) {
    try {
      return parser.apply(saved.notes().getOrDefault(name, ""));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new BadInput(file, "'sextant embed' did not save this model; load it in Java");
    }
  }
}
