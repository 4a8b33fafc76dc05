package io.sextant.internal.metric.text;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A metric whose store is made in the same way from packed texts and from saved ones. */
public interface TextMetric extends BuiltIn<String> {
  TextStore storeOf(Texts texts);

  @Override
  default Store<String> pack(List<? extends String> items, Workers workers) {
    return storeOf(Texts.pack(items, workers));
  }

  @Override
  default Store<String> open(Loader in, @Nullable Codec<String> codec) {
    TextStore store = storeOf(Texts.open(in));
    store.restore(in);
    return store;
  }
}
