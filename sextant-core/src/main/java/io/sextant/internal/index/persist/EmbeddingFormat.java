package io.sextant.internal.index.persist;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.ModelException;
import io.sextant.embed.Models;
import io.sextant.internal.filter.embedding.EmbeddingFilter;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.storage.IndexException.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;

/** Saves the embedding of an index, once for all segments: a fitted one as a whole model file. */
final class EmbeddingFormat {
  private EmbeddingFormat() {}

  static <T> void save(ContractiveEmbedding<T> embedding, StoreFormat<T> stores, Saver out) {
    out.writeBoolean(true);
    ByteArrayOutputStream model = new ByteArrayOutputStream();
    Optional<FittedEmbedding<T>> fitted = embedding.asFitted();
    if (fitted.isPresent()) {
      try {
        Models.write(model, fitted.get(), stores.codec(), Map.of());
      } catch (IOException impossible) {
        throw new UncheckedIOException(impossible);
      }
    }
    out.writeBytes(model.toByteArray());
  }

  /**
   * Returns the embedding to search through.
   *
   * @param given the caller's metric, and the embedding if the caller has supplied one
   */
  static <T> ContractiveEmbedding<T> open(Loader in, IndexConfig<T> given, StoreFormat<T> stores) {
    in.require(in.readBoolean(), "its embedding is missing");
    byte[] model = in.readBytes();
    if (given.embedding() != null) {
      return given.embedding();
    } else if (model.length == 0) {
      throw in.refuse(
          Problem.OTHER_METRIC,
          "this index was built through an embedding of your own; open it with Index.builder(embedding).");
    }
    try {
      return Models.read(new ByteArrayInputStream(model), in.path())
          .load(given.metric(), stores.codec())
          .asContractive()
          .orElseThrow(
              () -> EmbeddingFilter.otherEmbedding(in, "it is not contractive under this metric"));
    } catch (ModelException refused) {
      throw switch (refused.problem()) {
        case TOO_NEW -> in.tooNew("an embedding of a later kind");
        case OTHER_METRIC, OTHER_CODEC ->
            EmbeddingFilter.otherEmbedding(in, "it does not suit this metric");
        case NOT_A_MODEL, CORRUPT -> in.corrupt("its embedding cannot be read");
      };
    } catch (IOException refused) {
      throw new UncheckedIOException(refused);
    }
  }
}
