package io.sextant.spark.internal.item;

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
public record ItemChunk(byte[] bytes) {
  private static final List<CopyRole> ROLES = List.of(CopyRole.values());
  private static final int COUNT_AT = 1;
  private static final int WEIGHT_AT = COUNT_AT + Integer.BYTES;
  private static final int HEADER = WEIGHT_AT + Long.BYTES;

  CopyRole role() {
    return ROLES.get(bytes[0]);
  }

  public int count() {
    return ByteBuffer.wrap(bytes).getInt(COUNT_AT);
  }

  /** Returns the sum of the {@linkplain ItemCopy#weight weights}. */
  public long weight() {
    return ByteBuffer.wrap(bytes).getLong(WEIGHT_AT);
  }

  public static ItemChunk of(List<Item> items) {
    Packer writer = new Packer(CopyRole.INDEXED);
    items.forEach(item -> writer.add(new ItemCopy(item)));
    return writer.finish();
  }

  public List<ItemCopy> copies() {
    int count = count();
    List<ItemCopy> copies = new ArrayList<>(count);
    Input in = new Input(bytes, HEADER, bytes.length - HEADER);
    while (copies.size() < count) {
      long number = in.readVarLong(true);
      byte[] object = readBytes(in);
      byte[] same = readBytes(in);
      byte[][] different = new byte[in.readVarInt(true)][];
      Arrays.setAll(different, _ -> readBytes(in));
      int[] earlier = in.readInts(in.readVarInt(true), true);
      double bound = in.readBoolean() ? in.readDouble() : Double.POSITIVE_INFINITY;
      copies.add(new ItemCopy(new Item(number, object, same, different), earlier, bound));
    }
    return copies;
  }

  private static byte[] readBytes(Input in) {
    return in.readBytes(in.readVarInt(true));
  }

  public static final class Packer {
    private final CopyRole role;
    private final Output out = new Output(new byte[64], -1);
    private int count;
    private long weight;

    public Packer(CopyRole role) {
      this.role = role;
      out.setPosition(HEADER);
    }

    /** Adds a copy, and returns its weight. */
    public long add(ItemCopy copy) {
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
      long added = ItemCopy.weight(item) + (long) Integer.BYTES * copy.earlier().length;
      count++;
      weight += added;
      return added;
    }

    private void write(byte[] part) {
      out.writeVarInt(part.length, true);
      out.writeBytes(part);
    }

    public long weight() {
      return weight;
    }

    public ItemChunk finish() {
      byte[] bytes = out.toBytes();
      ByteBuffer.wrap(bytes).put((byte) ROLES.indexOf(role)).putInt(count).putLong(weight);
      return new ItemChunk(bytes);
    }
  }
}
