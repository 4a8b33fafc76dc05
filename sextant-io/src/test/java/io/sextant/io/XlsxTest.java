package io.sextant.io;

import static io.sextant.io.Book.row;
import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.texts;
import static io.sextant.io.Fixtures.vectors;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class XlsxTest {
  private static final String NAMES = row(1, "name") + row(2, "a");

  private static DataReader names() {
    return new DataReader().columns("name");
  }

  /** Returns the text of each cell, as an id. */
  private static List<String> shown(Book book, String... cells) throws IOException {
    StringBuilder rows = new StringBuilder(row(1, "name", "id"));
    for (int i = 0; i < cells.length; i++) {
      rows.append(row(i + 2, "x", cells[i]));
    }
    return names().id("id").read(book.with(Book.DATA, Book.sheet(rows + "", "")).source()).ids();
  }

  @Test
  void numbersGiveWhatTheUserSees() throws IOException {
    Book book =
        new Book("")
            .formats("000", "00000\\-0000", "dd/mm/yy", "[h]:mm", "0.0 \"days\";[Red]0", "General");
    assertThat(
            shown(
                book,
                "><v>12.0</v>",
                "s='6'><v>0.10000000000000001</v>",
                "><v>12345678901234567890</v>",
                "s='1'><v>7</v>",
                "s='1'><v>7.5</v>",
                "s='1'><v>12345</v>",
                "s='2'><v>12345678</v>",
                "s='3'><v>45351</v>",
                "s='3'><v>45351.5</v>",
                "s='3'><v>0.75</v>",
                "s='3'><v>1</v>",
                "s='4'><v>1.5</v>",
                "s='5'><v>1.25</v>"))
        .containsExactly(
            "12",
            "0.1",
            "12345678901234567890",
            "007",
            "7.5",
            "12345",
            "01234-5678",
            "2024-02-29",
            "2024-02-29 12:00:00",
            "18:00:00",
            "1900-01-01",
            "36:00:00",
            "1.25");
    book.changing(Book.WORKBOOK, "<workbookPr", "<workbookPr date1904='1'");
    assertThat(shown(book, "s='3'><v>1</v>")).containsExactly("1904-01-02");
  }

  @Test
  void textFormulasAndErrors() throws IOException {
    String strings =
        "<si><r><t>a_x000D_</t></r><r><t>_x005F_x0041_</t></r><rPh><t>y</t></rPh></si>";
    assertThat(
            shown(
                new Book("").with("xl/strings.xml", "<sst>" + strings + "</sst>"),
                "t='s'><v>0</v>",
                "t='b'><v>1</v>",
                "><f>1+1</f><v>2</v>",
                "t='str'><f>A1</f><v>=b</v>",
                "t='str'><f>\"\"</f><v/>",
                "t='e'><v>#N/A</v>",
                "t='e'><f>1/0</f><v>#DIV/0!</v>",
                "#N/A"))
        .containsExactly("a\r_x0041_", "TRUE", "2", "=b", "", "", "", "#N/A");
    Book unsaved = new Book(row(1, "name", "n") + row(2, "a", "><f>1+1</f><v/>"));
    assertThat(texts(names(), unsaved.source())).containsExactly("a");
    assertRefused(names().keep("n"), unsaved.source(), "B2 has no saved value");
  }

  @Test
  void theTableIsFoundWhereverItLies() throws IOException {
    String one = "><v>1</v>";
    StringBuilder rows = new StringBuilder(row(2, null, "Places") + row(4, null, "x", "y"));
    for (int row = 6; row < 300; row += 2) {
      rows.append(row(row, "s='0'><v/>", one, one));
    }
    assertThat(vectors(new DataReader(), new Book(rows + "").source())).hasDimensions(147, 2);
    Book remark = new Book(rows + row(400, null, one, one, null, "checked"));
    assertThat(vectors(new DataReader().columns("1-2"), remark.source())).hasDimensions(148, 2);
    assertRefused(new DataReader(), remark.source(), "E400 lies beside the table");
    Book unnumbered = new Book(NAMES.replaceAll(" r='\\w+'", ""));
    assertThat(texts(names(), unnumbered.source())).containsExactly("a");
    assertThat(texts(names(), new Book("").source())).isEmpty();
  }

  @Test
  void theFirstSheetWithDataIsReadUnlessOneIsChosen() throws IOException {
    String other = Book.sheet(row(1, "name") + row(2, "b"), "");
    List<String> notes = new ArrayList<>();
    DataReader reader = names().notingTo(notes::add);
    Book both = new Book(NAMES).with(Book.OTHER, other);
    assertThat(texts(reader, new Book("").with(Book.OTHER, other).source())).containsExactly("b");
    assertThat(texts(names().sheet("2"), both.source())).containsExactly("b");
    assertThat(texts(names().sheet("other").notingTo(notes::add), both.source()))
        .containsExactly("b");
    assertThat(notes).isEmpty();
    assertThat(texts(reader, both.source())).containsExactly("a");
    assertThat(notes).singleElement().asString().contains("'Data', 'Other'", "`sheet`");
    assertRefused(names().sheet("3"), both.source(), "no sheet '3'", "'Data', 'Other'");
    both.changing(Book.WORKBOOK, "sheetId='1'", "sheetId='1' state='hidden'");
    assertThat(texts(reader, both.source())).containsExactly("b");
  }

  @Test
  void otherKindsOfFileGetTheCure() throws IOException {
    byte[] compound = HexFormat.of().parseHex("d0cf11e0a1b11ae1" + "00".repeat(600));
    assertRefused(names(), file("a.xls", compound), "xls", "password", "save it as xlsx");
    assertRefused(names(), file("a.ods", Book.zip(Map.of("content.xml", ""))), "save it as xlsx");
    assertRefused(names(), file("a.zip", Book.zip(Map.of("a.csv", ""))), "unpack it");
    assertRefused(names(), file("a.xlsx", "Place,name\n1,a\n"), "`input_format`");
    byte[] whole = Book.zip(new Book(NAMES).parts);
    assertRefused(names(), file("a.xlsx", Arrays.copyOf(whole, 900)), "Save it again");
    assertThat(texts(names(), file("standard input", whole))).containsExactly("a");
  }

  @Test
  void claimsAndEntitiesAreRefused() throws IOException {
    assertRefused(names(), new Book("<row><c r='ZZZZZZ1'/></row>").source(), "too many");
    assertRefused(names(), new Book(row(2_000_000_000, "a")).source(), "too many");
    assertRefused(names(), new Book("<a>".repeat(200)).source(), "too deep");
    assertRefused(names(), new Book(row(1, "a".repeat(2 << 20))).source(), "limit of 1048576");
    assertRefused(names(), new Book(row(1, "t='s'><v>2000000000</v>")).source(), "is missing");
    Book entity =
        new Book(row(1, "name") + row(2, "&e;"))
            .changing(
                Book.DATA, "<worksheet", "<!DOCTYPE w [<!ENTITY e SYSTEM 'e.txt'>]><worksheet");
    assertRefused(names(), entity.source(), "cannot read the workbook");

    byte[] zip = Book.zip(new Book(NAMES).parts);
    int size = new String(zip, ISO_8859_1).lastIndexOf("xl/strings.xml") - 22;
    ByteBuffer directory = ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN);
    directory.putInt(size, Integer.MAX_VALUE);
    assertRefused(names(), file("a.xlsx", zip), "200 times its size");
    directory.putInt(size, 1);
    assertRefused(names(), file("a.xlsx", zip), "'xl/strings.xml' is damaged");
  }

  @Test
  void whatIsWrittenReadsBack() throws IOException {
    List<String> ids =
        List.of("007", "=1+1", " a ", "a\r\n\tb", "\0\u001f\uFFFF", "_x0041_x0042_", "😀\uD83D<&>");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TableWriter table =
        OutputFormat.XLSX.open(out, new Header().text("id").number("d"), false)) {
      for (int row = 0; row < 7000; row++) {
        table.text(ids.get(row % 7)).number(row / 3.0).endRow();
      }
    }
    Dataset<?> back = new DataReader().id("id").columns("d").read(file("-", out.toByteArray()));
    assertThat(back.ids().subList(6993, 7000)).isEqualTo(ids);
    assertThat(back.objects().subList(0, 2)).isEqualTo(List.of("0", "0.3333333333333333"));
    assertThat(back.records()).isEqualTo(7000);
  }

  @Test
  void whatASheetCannotHoldIsRefused() throws IOException {
    OutputStream out = OutputStream.nullOutputStream();
    Header wide = new Header().text(Collections.nCopies(16_385, "a").toArray(String[]::new));
    assertThatThrownBy(() -> OutputFormat.XLSX.open(out, wide, false))
        .hasMessageContaining("16384 columns");
    try (TableWriter table = OutputFormat.XLSX.open(out, new Header().text("a"), false)) {
      table.text("a".repeat(32_767)).endRow();
      for (int row = 2; row < 1 << 20; row++) {
        table.empty().endRow();
      }
      assertThatThrownBy(() -> table.integer(1)).hasMessageContaining("1048576 rows");
    }
    try (TableWriter table = OutputFormat.XLSX.open(out, new Header().text("a"), false)) {
      assertThatThrownBy(() -> table.text("a".repeat(32_768))).hasMessageContaining("32767");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipedWorkbookHasNoNamedCopyThatAKillWouldLeave() throws IOException {
    List<Path> before = copies();
    try (RecordStream open = RecordStream.of(new Book(NAMES).source(), names(), false)) {
      assertThat(open.batch().records()).isOne();
      assertThat(copies()).isSubsetOf(before);
    }
  }

  private static List<Path> copies() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files.filter(file -> file.getFileName().toString().matches("sextant-\\d+")).toList();
    }
  }
}
