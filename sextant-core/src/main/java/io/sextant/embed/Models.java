package io.sextant.embed;

import io.sextant.internal.storage.disk.DraftFile;
import io.sextant.internal.storage.disk.Uninterruptible;
import io.sextant.metric.Codec;
import io.sextant.metric.Metric;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Saves and loads embeddings. A file holds the reference objects and numbers, with a version and
 * checksums. It holds no code and names none: the caller brings the metric and the codec.
 *
 * {@snippet :
 * Models.save(file, embedding, Codec.text());
 * FittedEmbedding<String> again = Models.load(file, Metrics.levenshtein(), Codec.text());
 * }
 */
public final class Models {
  private Models() {}

  /** Saves an embedding without notes. */
  public static <T> void save(Path file, FittedEmbedding<T> embedding, Codec<T> codec)
      throws IOException {
    save(file, embedding, codec, Map.of());
  }

  /**
   * Saves an embedding, whole or not at all: a draft beside {@code file} is renamed over it.
   *
   * @param notes anything that the caller wants to know before loading, such as the metric's name
   */
  public static <T> void save(
      Path file, FittedEmbedding<T> embedding, Codec<T> codec, Map<String, String> notes)
      throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException(file + ": this is not a regular file, and a model cannot replace it.");
    }
    Uninterruptible.call(() -> {
      try (DraftFile draft = new DraftFile(file)) {
        write(draft.open(), embedding, codec, notes);
        draft.commit();
        return file;
      }
    });
  }

  /** Writes what {@link #save} would to a stream, and leaves it open. */
  public static <T> void write(
      OutputStream out, FittedEmbedding<T> embedding, Codec<T> codec, Map<String, String> notes)
      throws IOException {
    ModelEnvelope.write(SavedModel.body(embedding, codec, notes), out);
  }

  /**
   * Reads a file once and checks it, so that its notes can say which metric to load it with.
   *
   * @throws ModelException if it is not a model, too new, or corrupt
   */
  public static SavedModel open(Path file) throws IOException {
    return new SavedModel(file, ModelEnvelope.read(file));
  }

  /** As {@link #open}, for a stream that holds just the model. Errors name {@code source}. */
  public static SavedModel read(InputStream in, Path source) throws IOException {
    return new SavedModel(source, ModelEnvelope.read(in, source));
  }

  /** Does {@link #open} and then {@link SavedModel#load}. */
  public static <T> FittedEmbedding<T> load(Path file, Metric<T> metric, Codec<T> codec)
      throws IOException {
    return open(file).load(metric, codec);
  }
}
