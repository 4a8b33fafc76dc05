package io.sextant.internal.metric.text;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decodes texts, and keeps the very long ones while the heap has room. A hit holds its text, and a
 * chromosome takes far longer to decode than to search. Any thread may use it.
 */
public final class DecodedTexts {
  private static final int SHORTEST_KEPT = 1 << 14;

  private final Texts texts;
  private final Map<Integer, SoftReference<String>> kept = new ConcurrentHashMap<>();

  public DecodedTexts(Texts texts) {
    this.texts = texts;
  }

  /** As {@link Texts#get}. */
  public String get(int row, Symbols buffer) {
    if (texts.symbols().length(row) < SHORTEST_KEPT) {
      return texts.get(row, buffer);
    }
    SoftReference<String> known = kept.get(row);
    String text = known == null ? null : known.get();
    if (text == null) {
      // The caller's buffer would stay this large.
      text = texts.get(row, new Symbols());
      kept.put(row, new SoftReference<>(text));
    }
    return text;
  }
}
