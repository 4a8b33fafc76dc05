package io.sextant.io;

import static io.sextant.io.Fixtures.file;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any file is read, or refused with an {@link InputException}. An input's first line is a file's
 * extension, and then words for options, as in {@code csv header column=2-}; the rest is the file.
 */
class ReaderFuzzTest {
  private static final Map<String, UnaryOperator<DataReader>> FLAGS =
      Map.of(
          "header", reader -> reader.header(true),
          "bare", reader -> reader.header(false),
          "text", reader -> reader.expecting(List.of(DataType.TEXT)).ignoreCase(true),
          "floats", reader -> reader.expecting(List.of(VectorType.FLOATS)),
          "bits", reader -> reader.expecting(List.of(DataType.BITS)),
          "prints", reader -> reader.expecting(List.of(DataType.FINGERPRINTS)),
          "square", reader -> reader.expecting(List.of(DataType.DISTANCES)),
          "series", reader -> reader.expecting(List.of(VectorType.DOUBLES)).anyLength(true),
          "cut", reader -> reader.fragments(2),
          "fields",
              reader ->
                  reader.fields(
                      List.of(
                          new Field(List.of("1"), DataType.TEXT),
                          new Field(List.of("2-"), VectorType.DOUBLES))));

  static Stream<byte[]> seeds() {
    return Stream.of(
            "txt text\na b\r\n\nZo\u00c3\u00ab",
            "txt copy\n\u00ff\u00fe1\0 \0" + "2\0\n\0",
            "txt floats\n# c\n1.5 2\n-3 4e1\n",
            "txt copy\n2 2\nthe 0.5 1\n. . 3 4\n",
            "txt series id=1\na 1 2 3\nb 4 NaN\n",
            "csv column=name id=id keep=3\nTitle,,\nid,name,x\n7,\"A, \"\"b\nc\",1\n,,\nTotal,,1\n",
            "csv header column=2-3 same=1\nsep=;\nk;x;y\na;1,5;2\nb;3;4\n",
            "csv fields count=2\nn, x, y\n\"a\", 1, 2\n",
            "csv square\nTitle\n,a,b\na,0,1\nb,1,0\n",
            "csv bits column=h\nid|h\n1|0xff\n",
            "tsv bare column=2 cut\n1\tabc\n",
            "fa cut\n;c\n>a b\nAC\ngt\n>\n",
            "txt\n@r\nAC\nG\n+r\n@I\nI\n",
            "txt prints\n#FPS1\n#num_bits=12\n7f00\ta\tb\n",
            "hex\nhash\n0x8000\n00ff\n",
            "npy copy\n\u0093NUMPY\1\0\67\0{'descr': '<f2', 'fortran_order': True, 'shape': (1,2)}abcd",
            "npy copy\n\u0093NUMPY\2\0\67\0\0\0{'descr': '|u1', 'fortran_order': False, 'shape': (2,)}ab",
            "fvecs fields\n\2\0\0\0abcdefgh",
            "ivecs copy\n\1\0\0\0abcd\1\0\0\0efgh",
            "bvecs square\n\1\0\0\0\0",
            "jsonl copy column=v id=id\n{\"id\":7,\"v\":[1,2.5]}\n\n{\"v\":null,\"id\":\"a\"}\n",
            "jsonl column=a.b keep=c\n{\"a\":{\"b\":\"x\\u00e9\"},\"c\":[true,{}]}\n",
            "jsonl\n[1,2]\n[3,4]\n",
            "sheet copy bare\n<sheetData><row r='1'><c r='A1'><v>1</v></c><c r='B1'><f>A1+$B2</f><v>2</v></c></row>"
                + "<row r='3'><c r='A3' t='inlineStr'><is><t>3</t></is></c><c r='B3'><v>4</v></c></row></sheetData>",
            "svm copy\n# c\n+1 qid:3 1:0.5 7:-2e3 # d\r\n1,2 0:1\n-1\n 4:1 2:0\n",
            "svmlight1\n0 1:1 2147483647:2\n",
            "txt floats\n1 3:1\n",
            "sparse\nformat |S3 () csr\nshape |u1 (2,) \2\3\ndata |i1 (2,) a\u00ff\nindices |u1 (2,) \2\0\nindptr |u1 (3,) \0\2\2",
            "sparse\nformat |S3 () csc\nshape |u1 (2,) \2\1\ndata <f2 (1,) ab\nindices |u1 (1,) \1\nindptr |u1 (2,) \0\1",
            "sparse\nformat |S3 () coo\nshape |u1 (2,) \3\3\ndata |b1 (2,) \1\1\nrow |u1 (2,) \1\1\ncol |u1 (2,) \2\2",
            "sparse\nformat |S3 () coo\nshape |u1 (2,) \3\3\ndata |u1 (1,) a\ncoords |u1 (2,1) \1\2",
            "matrix\n# c\n A C\nA 0 1,5\nC 1.5 0\n")
        .map(text -> text.getBytes(ISO_8859_1));
  }

  @MethodSource("seeds")
  @Timeout(60)
  @FuzzTest
  void anyFile(byte[] input) throws IOException {
    String[] parts = new String(input, ISO_8859_1).split("\n", 2);
    List<String> words = List.of(parts[0].split(" ", -1));
    // The extension stands in messages as it is, so it must be harmless.
    String name = "a." + words.getFirst().replaceAll("\\W", "");
    byte[] bytes = parts[parts.length - 1].getBytes(ISO_8859_1);
    if (name.equals("a.sheet")) {
      name = "a.xlsx";
      bytes = workbookAround(bytes);
    } else if (name.equals("a.sparse")) {
      name = "a.npz";
      bytes = npzOf(parts[parts.length - 1]);
    }
    DataReader reader = new DataReader();
    words.forEach(word -> set(reader, word));
    try {
      if (name.equals("a.matrix")) {
        assertThat(reader.readMatrix(file(name, bytes)).letters()).isNotEmpty();
        return;
      }
      Dataset<?> data = reader.read(file(name, bytes));
      for (int object = 0; object < data.size(); object++) {
        assertThat(data.label(object).id()).isNotNull();
      }
      if (words.contains("copy") && !words.contains("cut") && !words.contains("square")) {
        checkCopy(reader, name, bytes);
      }
      var _ = reader.readQueries(file(name, bytes), data);
      var _ = reader.parseQueries(name, List.of(words.getLast()), data);
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageStartingWith(name).hasMessageNotContaining("\n");
    }
  }

  /** Zips a sheet's XML, which a fuzzer could not reach through the checksums. */
  private static byte[] workbookAround(byte[] sheet) throws IOException {
    ByteArrayOutputStream empty = new ByteArrayOutputStream();
    OutputFormat.XLSX.open(empty, new Header().text("a"), false).close();
    ByteArrayOutputStream filled = new ByteArrayOutputStream();
    try (ZipFile parts = ZipFile.builder().setByteArray(empty.toByteArray()).get();
        ZipOutputStream out = new ZipOutputStream(filled)) {
      for (ZipArchiveEntry part : Collections.list(parts.getEntries())) {
        out.putNextEntry(new ZipEntry(part.getName()));
        if (part.getName().endsWith("sheet1.xml")) {
          out.write("<worksheet>".getBytes(ISO_8859_1));
          out.write(sheet);
          out.write("</worksheet>".getBytes(ISO_8859_1));
        } else {
          parts.getInputStream(part).transferTo(out);
        }
      }
    }
    return filled.toByteArray();
  }

  /** Zips an array for each line that has a name, a type, a shape and the bytes. */
  static byte[] npzOf(String lines) throws IOException {
    Map<String, String> arrays = new TreeMap<>();
    for (String line : lines.split("\n", -1)) {
      String[] words = line.split(" ", 4);
      if (words.length == 4 && words[0].matches("\\w{1,9}")) {
        String header =
            "{'descr': '%s', 'fortran_order': False, 'shape': %s}".formatted(words[1], words[2]);
        arrays.put(words[0], "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + words[3]);
      }
    }
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zipped)) {
      for (Map.Entry<String, String> array : arrays.entrySet()) {
        out.putNextEntry(new ZipEntry(array.getKey() + ".npy"));
        out.write(array.getValue().getBytes(ISO_8859_1));
      }
    }
    return zipped.toByteArray();
  }

  private static void set(DataReader reader, String word) {
    String value = word.substring(word.indexOf('=') + 1);
    var _ =
        switch (word.substring(0, word.length() - value.length())) {
          case "column=" -> reader.columns(value.split(",", -1));
          case "id=" -> reader.id(value);
          case "keep=" -> reader.keep(value);
          case "same=" -> reader.same(value);
          case "count=" -> reader.counts(value);
          default -> FLAGS.getOrDefault(word, UnaryOperator.identity()).apply(reader);
        };
  }

  private static void checkCopy(DataReader reader, String name, byte[] bytes) throws IOException {
    try (Original original = reader.readOriginal(file(name, bytes))) {
      BitSet last = new BitSet();
      last.set(Math.max(0, original.dataset().records() - 1), original.dataset().records());
      original.writeWithout(last, new ByteArrayOutputStream());
    }
  }
}
