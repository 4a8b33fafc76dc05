package io.sextant.internal.kernel.vector;

/** A float matrix cut into strips of columns, as the right side of a product wants it. */
public final class Panels {
  /** The columns of a strip: two vectors at the widest. */
  static final int STRIP = 32;

  /** The entry of a matrix at a row and a column. */
  @FunctionalInterface
  public interface Entries {
    double at(int row, int column);
  }

  final int depth;
  final int width;
  final float[] values;

  private Panels(int depth, int columns) {
    this.depth = depth;
    width = Math.ceilDiv(columns, STRIP) * STRIP;
    values = new float[Math.multiplyExact(depth, width)];
  }

  /** Packs rows of one length. */
  public Panels(float[][] rows) {
    this(rows.length, rows[0].length);
    for (int row = 0; row < depth; row++) {
      for (int column = 0; column < width; column += STRIP) {
        int count = Math.min(STRIP, rows[row].length - column);
        System.arraycopy(rows[row], column, values, at(row, column), count);
      }
    }
  }

  /** Packs a matrix of {@code depth} rows, rounding its entries to float. */
  public Panels(int depth, int columns, Entries entries) {
    this(depth, columns);
    for (int row = 0; row < depth; row++) {
      for (int column = 0; column < columns; column++) {
        values[at(row, column)] = (float) entries.at(row, column);
      }
    }
  }

  /** Packs columns of one length. */
  public static Panels ofColumns(float[][] columns) {
    Panels panels = new Panels(columns[0].length, columns.length);
    for (int column = 0; column < columns.length; column++) {
      panels.setColumn(column, columns[column]);
    }
    return panels;
  }

  private void setColumn(int column, float[] entries) {
    int first = at(0, column);
    for (int row = 0; row < depth; row++) {
      values[first + row * STRIP] = entries[row];
    }
  }

  /** Returns the number of rows. */
  public int depth() {
    return depth;
  }

  /** Returns the number of columns, padded with zeros to whole strips. */
  public int width() {
    return width;
  }

  public long bytes() {
    return (long) values.length * Float.BYTES;
  }

  public float get(int row, int column) {
    return values[at(row, column)];
  }

  int at(int row, int column) {
    return (column & -STRIP) * depth + row * STRIP + (column & (STRIP - 1));
  }
}
