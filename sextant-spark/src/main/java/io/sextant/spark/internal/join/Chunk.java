package io.sextant.spark.internal.join;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Copies of one role, packed end to end. Spark moves these as plain arrays, so its serialiser is
 * not called for each item.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Chunk(byte[] bytes) {
  private static final List<Role> ROLES = List.of(Role.values());
  private static final int COUNT_AT = 1;
  private static final int WEIGHT_AT = COUNT_AT + Integer.BYTES;
  private static final int HEADER = WEIGHT_AT + Long.BYTES;

  Role role() {
    return ROLES.get(bytes[0]);
  }

  int count() {
    return ByteBuffer.wrap(bytes).getInt(COUNT_AT);
  }

  /** Returns the sum of the {@linkplain Copy#weight weights}. */
  long weight() {
    return ByteBuffer.wrap(bytes).getLong(WEIGHT_AT);
  }

  static Chunk of(List<Item> items) {
    Writer writer = new Writer(Role.INDEXED);
    items.forEach(item -> writer.add(new Copy(item)));
    return writer.finish();
  }

  List<Copy> copies() {
    int count = count();
    List<Copy> copies = new ArrayList<>(count);
    Input in = new Input(bytes, HEADER, bytes.length - HEADER);
    while (copies.size() < count) {
      long number = in.readVarLong(true);
      byte[] object = readBytes(in);
      byte[] same = readBytes(in);
      byte[][] different = new byte[in.readVarInt(true)][];
      Arrays.setAll(different, _ -> readBytes(in));
      int[] earlier = in.readInts(in.readVarInt(true), true);
      double bound = in.readBoolean() ? in.readDouble() : Double.POSITIVE_INFINITY;
      copies.add(new Copy(new Item(number, object, same, different), earlier, bound));
    }
    return copies;
  }

  private static byte[] readBytes(Input in) {
    return in.readBytes(in.readVarInt(true));
  }

  static final class Writer {
    private final Role role;
    private final Output out = new Output(new byte[64], -1);
    private int count;
    private long weight;

    Writer(Role role) {
      this.role = role;
      out.setPosition(HEADER);
    }

    /** Adds a copy, and returns its weight. */
    long add(Copy copy) {
      Item item = copy.item();
      out.writeVarLong(item.number(), true);
      write(item.object());
      write(item.same());
      out.writeVarInt(item.different().length, true);
      for (byte[] key : item.different()) {
        write(key);
      }
      out.writeVarInt(copy.earlier().length, true);
      out.writeInts(copy.earlier(), true);
      boolean bounded = copy.bound() < Double.POSITIVE_INFINITY;
      out.writeBoolean(bounded);
      if (bounded) {
        out.writeDouble(copy.bound());
      }
      long added = Copy.weight(item) + (long) Integer.BYTES * copy.earlier().length;
      count++;
      weight += added;
      return added;
    }

    private void write(byte[] part) {
      out.writeVarInt(part.length, true);
      out.writeBytes(part);
    }

    long weight() {
      return weight;
    }

    Chunk finish() {
      byte[] bytes = out.toBytes();
      ByteBuffer.wrap(bytes).put((byte) ROLES.indexOf(role)).putInt(count).putLong(weight);
      return new Chunk(bytes);
    }
  }
}
