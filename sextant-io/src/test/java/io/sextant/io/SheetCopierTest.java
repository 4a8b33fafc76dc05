package io.sextant.io;

import static io.sextant.io.Book.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class SheetCopierTest {
  private static final String LINKS = "xl/worksheets/_rels/sheet1.xml.rels";

  /** Records lie in rows 2 to 5. The last has {@code formula}. */
  private static Book book(String formula, String settings) {
    return new Book(
        row(1, "name", "n")
            + row(2, "a")
            + row(3, "b")
            + row(4, "c")
            + row(5, "d", "><f>" + formula + "</f><v>1</v>"),
        settings);
  }

  private static Book withTable(Book book, String area) {
    return book.with(LINKS, Book.links("table", "../tables/t.xml"))
        .with(
            "xl/tables/t.xml",
            "<table displayName='T' ref='" + area + "'><autoFilter ref='" + area + "'/></table>");
  }

  /** Removes rows 2 and 4. */
  private static Map<String, String> copy(Book book) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Original all = new DataReader().columns("name").readOriginal(book.source())) {
      all.writeWithout(BitSet.valueOf(new long[] {0b101}), out);
    }
    assertThat(
            Fixtures.texts(new DataReader().columns("name"), Fixtures.file("-", out.toByteArray())))
        .containsExactly("b", "d");
    Map<String, String> parts = Book.unzip(out.toByteArray());
    parts.replaceAll((_, xml) -> xml.replace('"', '\''));
    return parts;
  }

  private static void assertRefused(Book book, String problem) {
    assertThatThrownBy(() -> new DataReader().columns("name").readOriginal(book.source()).close())
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("cannot be removed safely", problem);
  }

  @Test
  void formulasOnTheirOwnRowFollowIt() throws IOException {
    String formula = "LOG10(A5)+SUM($C5:D5)*$B$1&amp;\"A5\"&amp;Other!A5+SUM('x y'!A:A)+Data!A5";
    assertThat(copy(book(formula, "")).get(Book.DATA))
        .contains(
            "<c r='B3'><f>LOG10(A3)+SUM($C3:D3)*$B$1&amp;'A5'&amp;Other!A5+SUM('x y'!A:A)+Data!A3<");
    assertThat(copy(withTable(book("T[[#This Row],[Q4]]", ""), "A1:B5")).get("xl/tables/t.xml"))
        .contains("ref='A1:B3'><autoFilter ref='A1:B3'");
  }

  @Test
  void theTextOfRemovedRowsLeavesTheFile() throws IOException {
    IntFunction<String> shared = number -> "t='s'><v>" + number + "</v>";
    Book book =
        new Book(
                row(1, "name", "note")
                    + row(2, "a", shared.apply(0))
                    + row(3, "b", shared.apply(1))
                    + row(4, shared.apply(2), shared.apply(3))
                    + row(5, shared.apply(4)))
            .with(Book.OTHER, Book.sheet(row(1, shared.apply(3)), ""))
            .with(
                "xl/strings.xml",
                """
                <sst><si><t>secret</t></si><si><t>kept</t></si><si><r><t>private</t></r></si>
                <si><t>elsewhere</t></si><si><t>d</t></si></sst>
                """);
    assertThat(copy(book).toString())
        .contains("kept", "elsewhere")
        .doesNotContain("secret", "private");
  }

  @Test
  void aSharedFormulaOutlivesTheRowThatHeldIt() throws IOException {
    String shares = "><f t='shared' si='0'/><v>1</v>";
    Book book =
        new Book(
            row(1, "name", "m", "n")
                + row(2, "a", "><f t='shared' si='0' ref='B2:C5'>A2+Other!$A2</f><v>1</v>")
                + row(3, "b", shares)
                + row(4, "c")
                + row(5, "d", shares, shares));
    assertThat(copy(book).get(Book.DATA))
        .contains("<f>A2+Other!$A3</f>", "<f>A3+Other!$A5</f>", "<f>B3+Other!$A5</f>");
  }

  @Test
  void settingsShrinkAndOtherPartsStay() throws IOException {
    Book book =
        book(
                "1",
                """
                <autoFilter ref='A1:B5'/>
                <mergeCells count='2'><mergeCell ref='C2:D2'/><mergeCell ref='C5:D5'/></mergeCells>
                <conditionalFormatting sqref='A2 B4:B9 C5:C1048576'>
                  <cfRule><formula>A2=1</formula></cfRule></conditionalFormatting>
                <dataValidations><dataValidation prompt='a&#10;b' sqref='A:A'/></dataValidations>
                <hyperlinks><hyperlink ref='A4' location='Other!A9'/></hyperlinks>
                <rowBreaks><brk id='4'/></rowBreaks>
                <extLst><ext xmlns:m='m'><m:rule><m:f>A5</m:f><m:sqref>B5</m:sqref></m:rule></ext></extLst>
                """)
            .with(Book.OTHER, Book.sheet(row(9, "><f>A4+Data!B1</f><v>1</v>"), ""))
            .changing(
                Book.WORKBOOK,
                "</sheets>",
                "</sheets><definedName name='_xlnm.Print_Area'>Data!$A$1:$B$5</definedName>");
    Map<String, String> copy = copy(book);
    assertThat(copy.get(Book.DATA))
        .contains(
            "<autoFilter ref='A1:B3'/><mergeCells count='1'><mergeCell ref='C3:D3'/>",
            "sqref='B3:B7 C3:C1048576'><cfRule><formula>B3=1<",
            "prompt='a&#xa;b' sqref='A:A'",
            "<brk id='2'/>",
            "<m:f>A3</m:f><m:sqref>B3<")
        .doesNotContain("hyperlink");
    assertThat(copy.get(Book.WORKBOOK)).contains(">Data!$A$1:$B$3<");
    assertThat(copy.get(Book.OTHER)).isEqualTo(book.parts.get(Book.OTHER));
    assertThat(copy.toString()).doesNotContain("calcChain");
  }

  @Test
  void whatWouldChangeIsRefusedOnReading() {
    for (String formula :
        List.of("A4", "SUM(A1:A5)", "SUM(A:A)", "SUM(3:3)", "A$5", "ROW()", "SUM(T[n])", "A1:A5")) {
      assertRefused(withTable(book(formula, ""), "A1:B5"), "formula in B5");
    }
    for (String formula : List.of("Data!A2", "'data'!B:B", "SUM(A:Z!A3)", "INDIRECT(A1)")) {
      String other = Book.sheet(row(1, "><f>" + formula + "</f><v>1</v>"), "");
      assertRefused(book("1", "").with(Book.OTHER, other), "sheet 'Other' refers");
    }
    assertRefused(book("1", "<mergeCells><mergeCell ref='C2:C3'/></mergeCells>"), "C2:C3");
    assertRefused(withTable(book("1", ""), "D3:E5"), "starts among the records");
    assertRefused(book("1", "").with("xl/vbaProject.bin", ""), "macros");
    assertRefused(
        book("1", "").with("xl/pivot.xml", "<p><worksheetSource sheet='Data' ref='A1:B5'/></p>"),
        "refers to the records");
    assertRefused(
        book("1", "")
            .changing(
                Book.WORKBOOK,
                "</sheets>",
                "</sheets><definedName name='n'>Data!$A$3</definedName>"),
        "the name 'n'");
    assertRefused(
        book("1", "")
            .with(LINKS, Book.links("comments", "../c.xml"))
            .with("xl/c.xml", "<comments><comment ref='A3'/></comments>"),
        "A3 has a comment");
    assertRefused(
        book("1", "")
            .with(LINKS, Book.links("drawing", "../d.xml"))
            .with("xl/d.xml", "<d><from><row>1</row></from></d>"),
        "picture");
  }
}
