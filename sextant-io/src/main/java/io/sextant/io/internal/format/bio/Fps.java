package io.sextant.io.internal.format.bio;

import io.sextant.io.InputException;
import io.sextant.io.internal.format.text.LineRows;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Hex;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.Row;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * chemfp's FPS: optional header lines that start with {@code #}, and then a fingerprint in hex, a
 * tab and an id on each line. Later fields are passed over. So are later headers, which joining
 * files leaves behind.
 */
final class Fps implements Records<Bits> {
  private static final Pattern WIDTH = Pattern.compile("#\\s*num_bits\\s*=(.*)");

  private final String file;
  private final Row.Cursor lines;
  private final DataType<Bits> type;
  private Hex hex;
  private int width;
  private long records;
  private long line;
  private String digits = "";
  private String id = "";

  private Fps(Input input, DataType<Bits> type) throws IOException {
    this.type = type;
    file = input.name();
    lines = new LineRows(input.text(), false);
    hex = new Hex(file, Content.of(type), 0);
  }

  /** Queries for hashes are read as hashes, so that the same digits are the same bits. */
  static Records<Bits> open(Input input, ReadOptions options) throws IOException {
    boolean forHashes =
        options.queries && options.content.isHex() && options.content != Content.FINGERPRINTS;
    return new Fps(input, forHashes ? DataType.BITS : DataType.FINGERPRINTS);
  }

  static boolean recognises(Input input) throws IOException {
    return input.head().stripLeading().startsWith("#FPS1");
  }

  @Override
  public DataType<Bits> type() {
    return type;
  }

  @Override
  public boolean next() throws IOException {
    for (Row row; (row = lines.next()) != null; ) {
      line = row.line();
      String text = row.cell(0).stripLeading();
      if (text.startsWith("#")) {
        readHeader(text);
      } else {
        readRecord(text);
        return true;
      }
    }
    return false;
  }

  private void readHeader(String text) throws InputException {
    Matcher declared = WIDTH.matcher(text);
    if (!declared.matches()) {
      return;
    }
    String number = declared.group(1).strip();
    int bits = number.matches("\\d{1,9}") ? Integer.parseInt(number) : 0;
    if (bits < 1 || bits > Bits.MAX_WIDTH) {
      throw InputErrors.atLine(
          file, line, "#num_bits must be a whole number from 1 to " + Bits.MAX_WIDTH);
    } else if (width > 0 && bits != width) {
      throw InputErrors.atLine(
          file, line, "#num_bits was " + width + " before. Keep each kind in a file of its own");
    }
    width = bits;
    hex = records == 0 ? new Hex(file, Content.of(type), width) : hex;
  }

  private void readRecord(String text) {
    // Early versions of the format had a blank in place of the tab.
    int tab = text.indexOf('\t');
    int end = tab >= 0 ? tab : text.indexOf(' ');
    digits = end < 0 ? text : text.substring(0, end);
    int nextField = text.indexOf('\t', end + 1);
    id = end < 0 ? "" : text.substring(end + 1, nextField < 0 ? text.length() : nextField).strip();
    id = id.isEmpty() ? Long.toString(records) : id;
    records++;
  }

  @Override
  public @Nullable Bits object() throws InputException {
    return hex.parse(digits, line);
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public String id() {
    return id;
  }
}
