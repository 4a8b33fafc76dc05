package io.sextant.embed;

import io.sextant.embed.ModelException.Problem;
import io.sextant.internal.metric.SpotChecks;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.ObjectBytes;
import io.sextant.internal.text.Cleaning;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import java.nio.BufferUnderflowException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A model file that has been read and checked, and can be loaded with its metric. See {@link
 * Models#open}.
 */
public final class SavedModel {
  private static final int PARTS = 6;

  private final Path file;
  private final ModelKind kind;
  private final String codecName;
  private final Map<String, String> notes = new TreeMap<>();
  private final byte[] references;

  private final SpotChecks spotChecks;

  private final byte[] state;

  SavedModel(Path file, byte[] body) throws ModelException {
    this.file = file;
    List<byte[]> parts = list(file, body, bytes -> bytes);
    if (parts.size() != PARTS) {
      throw ModelException.corrupt(file, "it has " + parts.size() + " parts");
    }
    kind =
        ModelKind.named(ObjectBytes.toText(parts.get(0)))
            .orElseThrow(() -> ModelException.tooNew(file, "an unknown method"));
    codecName = ObjectBytes.toText(parts.get(1));
    List<String> texts = list(file, parts.get(2), ObjectBytes::toText);
    for (int i = 0; i + 1 < texts.size(); i += 2) {
      notes.put(texts.get(i), texts.get(i + 1));
    }
    references = parts.get(3);
    spotChecks = new SpotChecks(ObjectBytes.toNumbers(parts.get(4)));
    state = parts.get(5);
  }

  /** Returns the body that the constructor reads. */
  static <T> byte[] body(FittedEmbedding<T> embedding, Codec<T> codec, Map<String, String> notes) {
    List<String> texts = new ArrayList<>();
    Map<String, String> all = new TreeMap<>(embedding.cleaning.savedNotes());
    all.putAll(notes);
    all.forEach((key, value) -> texts.addAll(List.of(key, value)));
    List<T> references = embedding.references();
    SpotChecks checks = SpotChecks.of(references.size(), ruler(references, embedding.metric()));
    List<byte[]> parts =
        List.of(
            ObjectBytes.ofText(ModelKind.of(embedding).method().toString()),
            ObjectBytes.ofText(codec.name()),
            ObjectBytes.ofList(texts, ObjectBytes::ofText),
            ObjectBytes.ofList(references, codec.encoder()),
            ObjectBytes.ofNumbers(checks.triples()),
            ObjectBytes.ofList(Arrays.asList(embedding.mapping.state()), ObjectBytes::ofNumbers));
    return ObjectBytes.ofList(parts, bytes -> bytes);
  }

  private static <T> SpotChecks.PairDistance ruler(List<T> references, Metric<T> metric) {
    return Distances.unpacked(references, metric, Workers.ofThisThread()).new Ruler()::between;
  }

  /** Returns the method. A pivot space is {@link Method#LIPSCHITZ}. */
  public Method method() {
    return kind.method();
  }

  /** Returns the notes that were saved with the model. Check them as you would any input. */
  public Map<String, String> notes() {
    return Collections.unmodifiableMap(notes);
  }

  /**
   * Returns the embedding, which transforms exactly as the saved one did, and treats letter case as
   * {@code sextant embed} did. Its counts of calls start at 0, and it has no {@link
   * FittedEmbedding#fittedPoints}.
   *
   * @throws ModelException if the codec has another name, the method does not apply to the metric,
   *     or the metric differs on one of up to 64 stored distances between references
   */
  public <T> FittedEmbedding<T> load(Metric<T> metric, Codec<T> codec) throws ModelException {
    if (!codec.name().equals(codecName)) {
      throw new ModelException(
          file,
          Problem.OTHER_CODEC,
          "the model was fitted to " + codecName + ", not to " + codec.name() + ".");
    } else if (!method().appliesTo(metric)) {
      throw otherMetric(method() + " does not apply to this one");
    }
    List<T> objects = list(file, references, codec.decoder());
    double[][] rows = list(file, state, ObjectBytes::toNumbers).toArray(double[][]::new);
    try {
      checkDistances(objects, metric);
      FittedEmbedding<T> embedding = kind.restorer().restore(metric, objects, rows);
      embedding.checkState();
      embedding.cleaning = Cleaning.ofSaved(notes);
      return embedding;
    } catch (InvalidObjectException | MetricViolationException e) {
      throw otherMetric("this one does not suit its references");
    } catch (IllegalArgumentException | IndexOutOfBoundsException | ClassCastException e) {
      throw corrupt(file, "its parts do not fit together", e);
    }
  }

  private <T> void checkDistances(List<T> objects, Metric<T> metric) throws ModelException {
    if (!spotChecks.lieWithin(objects.size())) {
      throw ModelException.corrupt(file, "it lacks a reference");
    }
    Optional<String> mismatch = spotChecks.mismatch(ruler(objects, metric));
    if (mismatch.isPresent()) {
      throw otherMetric(mismatch.get());
    }
  }

  private ModelException otherMetric(String sign) {
    return new ModelException(
        file, Problem.OTHER_METRIC, "the model was fitted under another metric: " + sign + ".");
  }

  private static <T> List<T> list(Path file, byte[] bytes, Function<byte[], T> decoder)
      throws ModelException {
    try {
      return ObjectBytes.toList(bytes, decoder);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException e) {
      throw corrupt(file, "a part cannot be decoded", e);
    }
  }

  private static ModelException corrupt(Path file, String how, RuntimeException cause) {
    ModelException exception = ModelException.corrupt(file, how);
    exception.initCause(cause);
    return exception;
  }
}
