package io.sextant.python;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.sextant.table.EmbedResult;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/**
 * Embeddings as scikit-learn's transformers keep them: a model as bytes, and points as an array.
 */
public final class Embeddings {
  private Embeddings() {}

  /** Returns what the model's file would hold. */
  public static byte[] model(EmbedResult<?> fitted) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    fitted.saveModel(out);
    return out.toByteArray();
  }

  /** Gives each record coordinates by a {@link #model}. */
  public static EmbedResult<?> apply(Sextant commands, Table data, byte[] model)
      throws IOException {
    return commands.embed(data, new ByteArrayInputStream(model));
  }

  /** Writes each record's point into its row of an array. One that has none is left as it is. */
  public static void writePoints(Call call, EmbedResult<?> result, long address, long numbers) {
    MemorySegment array = call.borrow(address, numbers * Double.BYTES);
    int dimensions = result.dimensions();
    for (int object = 0; object < result.data().size(); object++) {
      long start = (long) result.data().recordOf(object) * dimensions * Double.BYTES;
      MemorySegment.copy(result.point(object), 0, array, JAVA_DOUBLE, start, dimensions);
    }
  }
}
