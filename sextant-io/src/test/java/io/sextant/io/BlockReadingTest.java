package io.sextant.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.VectorType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large file is read in blocks, and a stream a row at a time. Both must give the same. */
class BlockReadingTest {
  private static final String HEADER = "id,name,x,y,note";

  /** Lines whose commas become the delimiter, and whose @ becomes a byte that does not decode. */
  private static final List<String> ODD_LINES =
      List.of(
          "",
          "  ",
          ",,,,",
          "\u3000,,\"\",, ",
          HEADER,
          "\"id\",name,x,y,\"note\"",
          "\uFEFF" + HEADER,
          "a,\uFEFFb,1,2,",
          "a,\"b, c\",1,2,",
          "\"a\"\"\",\"b \"\"c\"\"\",\"1\",2,\"\"",
          "a,b\"c\"\",1,2,d\"",
          "a,\"b\"c,1,2,",
          "a, \"b\",1,2,",
          "a,\"b\nc\",1,2,",
          "a,\"b,1,2,\na,b\",1,2,",
          "a,\"b,1,2,",
          "a,b,1,2,\ra,c,1,2,",
          "a,b,1,2",
          "a,b,1,2,,",
          "a,b,1,2,,c",
          "a,,,,",
          "a,b,1,,",
          "a,NULL,NaN,NaN,",
          "a,\"NULL\",1,2,",
          "a,  null ,1,2,",
          "a,NA,1,2,\nb,NA,1,2,",
          "a,\u00A0b\u200B,1,2,\u00E9",
          "a, b , 1 ,\u22122,",
          "a,b,007,2,",
          "a,b,+1e3,-.5,",
          "a,b,2d,1e999,",
          "a,b,9007199254740993,2,",
          "a,b,[1 2],3,",
          "a,b\0,1,2,",
          "a,b\uFFFF,1,2,",
          "a,\"b@\",1,2,",
          "7,b,1,2,",
          "Total,b,1,2,");

  private static final List<UnaryOperator<DataReader>> TABLE_READERS =
      List.of(
          reader -> reader.columns("name").id("id").keep("note", "x"),
          reader -> reader.columns("x", "y"),
          reader -> reader.columns("name", "note").same("y").ignoreCase(true));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {",", "\t"})
  void anOddLineGivesTheSameRecordsNotesAndErrors(String delimiter) throws IOException {
    Random random = new Random(1);
    for (String odd : ODD_LINES) {
      List<String> lines = table(700, random);
      lines.add(random.nextBoolean() ? lines.size() : random.nextInt(200, 700), odd);
      String end = random.nextBoolean() ? "\n" : "\r\n";
      String text = String.join(end, lines).replace(",", delimiter) + end.repeat(random.nextInt(2));
      for (UnaryOperator<DataReader> reader : TABLE_READERS) {
        compare(delimiter.equals(",") ? "t.csv" : "t.tsv", bytes(text), reader, odd);
      }
      compare("t.txt", bytes(text), reader -> reader.format(InputFormat.LINES), odd);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a,NULL,1,2,", "a,\"b\nc\",1,2,", "a,b,c,d,", "a,b"})
  void manyBlocksJoinUpOnAnyNumberOfThreads(String odd) throws IOException {
    List<String> lines = table(12_000, new Random(2));
    lines.add(9000, odd);
    byte[] text = bytes(String.join("\n", lines));
    for (int threads : new int[] {1, 3}) {
      for (UnaryOperator<DataReader> reader : TABLE_READERS) {
        compare("t.csv", text, plain -> reader.apply(plain).threads(threads), odd);
      }
    }
    compare("t.csv", text, reader -> reader.columns("name").limit(5000), odd);
    compare("t.csv", text, reader -> reader.columns("name").missing(List.of("b")), odd);
    compare("t.csv", text, r -> r.columns("x").expecting(List.of(VectorType.FLOATS)), odd);
  }

  @Test
  void compressedFilesAndOtherEncodingsAndLineEndsAgree() throws IOException {
    String text = String.join("\n", table(3000, new Random(3)));
    UnaryOperator<DataReader> reader = TABLE_READERS.getFirst();
    compare("t.csv", ("\uFEFF" + text).getBytes(UTF_8), reader, "a mark");
    compare("t.csv", text.getBytes(UTF_16), reader, "UTF-16");
    compare("t.csv", bytes(text.replace('\n', '\r')), reader, "returns");
    compare("t.csv", bytes(text + "\na,b,1,2," + "c".repeat(600_000)), reader, "a long line");
    Path zipped = folder.resolve("whole.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write(bytes(text));
    }
    byte[] whole = Files.readAllBytes(zipped);
    compare("t.csv.gz", whole, reader, "gzip");
    compare("t.csv.gz", Arrays.copyOf(whole, whole.length - 100), reader, "cut gzip");
  }

  private static List<String> table(int rows, Random random) {
    List<String> lines = new ArrayList<>(List.of(HEADER));
    for (int row = 0; row < rows; row++) {
      int[] letters = random.ints(160, 'a', 'z').toArray();
      String note = new String(letters, 0, letters.length);
      String name = (row % 9 == 0 ? "\u00E9" : "n") + note.substring(0, random.nextInt(1, 8));
      lines.add(row + ",x" + name + "," + random.nextGaussian() + "," + row % 7 + "," + note);
    }
    return lines;
  }

  private static byte[] bytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1).replace('@', '\u00FF').getBytes(ISO_8859_1);
  }

  private void compare(String name, byte[] bytes, UnaryOperator<DataReader> reader, String about)
      throws IOException {
    Source file = Source.of(Files.write(folder.resolve(name), bytes));
    Source stream = Source.of(file.name(), new ByteArrayInputStream(bytes));
    assertThat(describe(file, reader)).as(about).isEqualTo(describe(stream, reader));
  }

  private static List<Object> describe(Source source, UnaryOperator<DataReader> reader) {
    List<Object> all = new ArrayList<>();
    try {
      Dataset<?> data = reader.apply(new DataReader()).notingTo(all::add).read(source);
      for (int record = 0; record < data.records(); record++) {
        all.add(List.of(data.place(record), data.id(record), data.kept(record)));
      }
      for (int position = 0; position < data.size(); position++) {
        all.add(Arrays.deepToString(new Object[] {data.objects().get(position)}));
        all.add(data.recordOf(position) + (data.isText() ? data.text(position) : ""));
      }
      all.add(data.keys().same());
    } catch (InputException fault) {
      all.add(fault.getMessage());
    }
    return all;
  }
}
