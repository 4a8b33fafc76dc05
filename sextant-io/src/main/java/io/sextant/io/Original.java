package io.sextant.io;

import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Replay;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A file's records, and the means to write the file again without some of them.
 *
 * {@snippet :
 * try (Original firms = new DataReader().columns("name").readOriginal(Source.of(file))) {
 *   BitSet removed = findRepeats(firms.dataset());
 *   firms.writeWithout(removed, out);
 * }
 * }
 *
 * <p>The file's bytes are not held in memory: a regular file is read a second time, and anything
 * else waits in a private temporary file until {@link #close}.
 */
public final class Original implements Closeable {
  private final Replay replay;
  private final Dataset<?> dataset;
  private final InputFormat format;
  private final Copier copier;

  /** Reads the records, as queries for {@code data} if that is given. */
  Original(
      Source source, @Nullable InputFormat given, ReadOptions options, @Nullable Dataset<?> data)
      throws IOException {
    replay = Replay.of(source);
    try (Input input = Input.open(replay.source(), options.encoding)) {
      FormatChoice choice = new FormatChoice(input, given, options);
      Records<?> records = choice.open();
      copier = choice.copier();
      format = choice.format();
      Dataset<?> read =
          Dataset.collect(
              input.name(),
              records,
              0,
              Long.MAX_VALUE,
              options,
              FormatChoice.isUnnamed(source, given));
      dataset = data == null ? read : read.fittedTo(data);
    } catch (IOException e) {
      replay.close();
      throw InputErrors.reading(source, e);
    } catch (RuntimeException e) {
      replay.close();
      throw e;
    }
  }

  /** Returns the records. */
  public Dataset<?> dataset() {
    return dataset;
  }

  /** Returns the format that the file was read in. Any table with tabs counts as TSV. */
  public InputFormat format() {
    return format;
  }

  /** Returns false if the extension of {@code file} names another format than a copy would have. */
  public boolean suits(Path file) {
    String extension = Compression.innerExtension(file.toString());
    InputFormat named = InputFormat.ofExtension(extension);
    return extension.equals(Compression.innerExtension(dataset.name()))
        || (named == null ? OutputFormat.refusal(file).isEmpty() : named == format);
  }

  /**
   * Writes the file's decompressed bytes, less those of some records, and leaves {@code out} open.
   * Headers, titles, blank rows and comments between records stay. The only bytes that change are
   * the number of records in the header of npy and of word2vec.
   *
   * @param removed the numbers of the records to leave out
   * @throws InputException if the file has changed since it was read
   */
  public void writeWithout(BitSet removed, OutputStream out) throws IOException {
    if (removed.length() > dataset.records()) {
      throw new IllegalArgumentException("there is no record " + (removed.length() - 1));
    }
    OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
    replay.checkUnchanged();
    try (Input input = Input.open(replay.source(), StandardCharsets.UTF_8)) {
      copier.copy(input, buffered, dataset.labels(), removed);
    }
    replay.checkUnchanged();
    buffered.flush();
  }

  /** Removes any temporary file. */
  @Override
  public void close() throws IOException {
    replay.close();
  }
}
