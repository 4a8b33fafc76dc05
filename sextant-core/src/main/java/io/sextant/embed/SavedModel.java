package io.sextant.embed;

import io.sextant.embed.ModelException.Problem;
import io.sextant.internal.metric.ObjectBytes;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A model file that has been read and checked, and awaits its metric. See {@link Models#open}. */
public final class SavedModel {
  private static final int PARTS = 6;
  private static final int SPOT_CHECKS = 64;

  /** A user's function may round differently on another machine, even in float. */
  private static final double TOLERANCE = 1e-6;

  private final Path file;
  private final ModelKind kind;
  private final String codecName;
  private final Map<String, String> notes = new TreeMap<>();
  private final byte[] references;

  /** Triples of two references' numbers and their distance. */
  private final double[] spotChecks;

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
    spotChecks = ObjectBytes.toNumbers(parts.get(4));
    state = parts.get(5);
  }

  /** Returns the body that the constructor reads. */
  static <T> byte[] body(FittedEmbedding<T> embedding, Codec<T> codec, Map<String, String> notes) {
    List<String> texts = new ArrayList<>();
    new TreeMap<>(notes).forEach((key, value) -> texts.addAll(List.of(key, value)));
    List<byte[]> parts =
        List.of(
            ObjectBytes.ofText(ModelKind.of(embedding).method().toString()),
            ObjectBytes.ofText(codec.name()),
            ObjectBytes.ofList(texts, ObjectBytes::ofText),
            ObjectBytes.ofList(embedding.references(), codec.encoder()),
            ObjectBytes.ofNumbers(spotChecks(embedding.references(), embedding.metric())),
            ObjectBytes.ofList(Arrays.asList(embedding.mapping.state()), ObjectBytes::ofNumbers));
    return ObjectBytes.ofList(parts, bytes -> bytes);
  }

  /** Pairs each reference with the next one, then with the one after that, while checks last. */
  private static <T> double[] spotChecks(List<T> references, Metric<T> metric) {
    int size = references.size();
    int count = (int) Math.min(SPOT_CHECKS, size * (size - 1L) / 2);
    double[] triples = new double[3 * count];
    for (int check = 0; check < count; check++) {
      int a = check % size;
      int b = (a + 1 + check / size) % size;
      triples[3 * check] = a;
      triples[3 * check + 1] = b;
      triples[3 * check + 2] = metric.distance(references.get(a), references.get(b));
    }
    return triples;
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
   * Returns the embedding, which transforms exactly as the saved one did. Its counts of calls start
   * at 0, and it has no {@link FittedEmbedding#fittedPoints}.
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
    checkDistances(objects, metric);
    try {
      FittedEmbedding<T> embedding = kind.restorer().restore(metric, objects, rows);
      embedding.rehearse();
      return embedding;
    } catch (InvalidObjectException | MetricViolationException e) {
      throw otherMetric("this one does not suit its references");
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw corrupt(file, "its parts do not fit together", e);
    }
  }

  private <T> void checkDistances(List<T> objects, Metric<T> metric) throws ModelException {
    for (int at = 0; at + 2 < spotChecks.length && at < 3 * SPOT_CHECKS; at += 3) {
      int a = (int) spotChecks[at];
      int b = (int) spotChecks[at + 1];
      if (Math.min(a, b) < 0 || Math.max(a, b) >= objects.size()) {
        throw ModelException.corrupt(file, "it lacks a reference");
      }
      double saved = spotChecks[at + 2];
      double now;
      try {
        now = metric.distance(objects.get(a), objects.get(b));
      } catch (InvalidObjectException e) {
        throw otherMetric("this one cannot measure its references");
      }
      if (!(now == saved || Math.abs(now - saved) <= TOLERANCE * Math.min(now, saved))) {
        throw otherMetric("two of its references were " + saved + " apart, and now are " + now);
      }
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
    } catch (IllegalArgumentException e) {
      throw corrupt(file, "a part cannot be decoded", e);
    }
  }

  private static ModelException corrupt(Path file, String how, RuntimeException cause) {
    ModelException exception = ModelException.corrupt(file, how);
    exception.initCause(cause);
    return exception;
  }
}
