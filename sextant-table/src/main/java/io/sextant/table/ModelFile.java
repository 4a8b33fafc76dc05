package io.sextant.table;

import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Method;
import io.sextant.embed.ModelException;
import io.sextant.embed.Models;
import io.sextant.embed.SavedModel;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.IndexSettings;
import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.io.internal.Notes;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.SavedSpec;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A saved embedding, whose notes say how its objects were read and measured. */
final class ModelFile {
  final SavedSpec settings;
  final DataType<?> type;
  final Method method;
  final int dimensions;
  private final SavedModel saved;

  static ModelFile open(Path file) throws IOException {
    SavedModel saved;
    try {
      saved = Models.open(file);
    } catch (ModelException e) {
      throw e;
    } catch (IOException e) {
      throw new InputException(
          file.toString(), Files.exists(file) ? "cannot read it" : "no such file");
    }
    return new ModelFile(file, saved);
  }

  static ModelFile read(InputStream in) throws IOException {
    Path name = Path.of("model");
    return new ModelFile(name, Models.read(in, name));
  }

  private ModelFile(Path file, SavedModel saved) throws IOException {
    this.saved = saved;
    settings = new SavedSpec(file.toString(), saved.notes());
    try {
      var _ = settings.spec();
      type = settings.type();
      method = Method.named(saved.notes().getOrDefault("method", ""));
      dimensions =
          Fit.to(Integer.parseInt(saved.notes().getOrDefault("dimensions", ""))).dimensions();
    } catch (IllegalArgumentException e) {
      throw new InputException(
          file.toString(), "`embed()` did not save this model; load it in Java, with Models");
    }
  }

  static <T> void write(OutputStream out, Request request, EmbedResult<T> fitted)
      throws IOException {
    Dataset<T> data = fitted.data();
    Map<String, String> notes = IndexSettings.notesOf(request.firstReader(), data);
    notes.putAll(request.metric().notesWithWeights());
    notes.put("method", fitted.method().toString());
    notes.put("dimensions", Integer.toString(fitted.dimensions()));
    Notes.putList(notes, "object", data.type() == DataType.DISTANCES ? data.ids() : List.of());
    Models.write(out, fitted.embedding(), Codec.of(data.type()), notes);
  }

  /** Refuses settings that ask for another fit. */
  void check(Spec given) {
    UsageException.check(
        given.settings().stream().noneMatch(EmbeddingSettings.TAKERS::containsKey),
        "a saved model is fitted already; leave out the method's options");
    UsageException.check(
        List.of(method).containsAll(given.list(Setting.METHOD))
            && List.of(dimensions).containsAll(given.list(Setting.DIMENSIONS)),
        (settings.name() + " is " + method + " in " + dimensions)
            + " dimensions; leave out `method` and `dimensions`");
  }

  /** Reads new objects, as a type that holds both them and the model's. */
  Dataset<?> read(DataReader reader, Source source) throws InputException {
    Dataset<?> data = reader.readNew(source, type, Notes.list(saved.notes(), "object"));
    DataType<?> both =
        type instanceof VectorType && data.type() != type ? VectorType.DOUBLES : type;
    return data.as(both);
  }

  <T> FittedEmbedding<T> load(Metric<T> metric, DataType<T> wanted) throws ModelException {
    // Vectors of every type are saved as doubles, so any type that holds them can read them.
    Codec<T> codec = Codec.of(wanted);
    return saved.load(metric, new Codec<>(Codec.of(type).name(), codec.encoder(), codec.decoder()));
  }
}
