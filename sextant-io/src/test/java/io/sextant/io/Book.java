package io.sextant.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A workbook spelt out in XML, with the sheets Data and Other. */
final class Book {
  static final String DATA = "xl/worksheets/sheet1.xml";
  static final String OTHER = "xl/worksheets/sheet2.xml";
  static final String WORKBOOK = "xl/workbook.xml";

  private static final String RELATIONS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml";

  final Map<String, String> parts = new LinkedHashMap<>();

  Book(String rows) {
    this(rows, "");
  }

  /** Makes a workbook whose first sheet has these rows, and {@code settings} below them. */
  Book(String rows, String settings) {
    parts.put(
        "[Content_Types].xml",
        ("<Types><Override PartName='/xl/styles.xml' ContentType='T.styles+xml'/>"
                + "<Override PartName='/xl/strings.xml' ContentType='T.sharedStrings+xml'/>"
                + "<Override PartName='/xl/calcChain.xml' ContentType='T.calcChain+xml'/></Types>")
            .replace("'T.", "'" + TYPES + "."));
    parts.put("_rels/.rels", links("officeDocument", WORKBOOK));
    parts.put(
        "xl/_rels/workbook.xml.rels",
        links(
            "worksheet", "worksheets/sheet1.xml",
            "worksheet", "/" + OTHER,
            "styles", "styles.xml",
            "calcChain", "calcChain.xml"));
    parts.put(
        WORKBOOK,
        ("<workbook xmlns:r='" + RELATIONS + "'><workbookPr/><sheets>")
            + "<sheet name='Data' sheetId='1' r:id='r0'/><sheet name='Other' sheetId='2' r:id='r1'/>"
            + "</sheets></workbook>");
    parts.put("xl/calcChain.xml", "<calcChain/>");
    parts.put("xl/strings.xml", "<sst/>");
    parts.put(DATA, sheet(rows, settings));
    parts.put(OTHER, sheet("", ""));
    formats();
  }

  static String sheet(String rows, String settings) {
    return "<worksheet xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'><sheetData>"
        + (rows + "</sheetData>" + settings + "</worksheet>");
  }

  /** Takes kinds and targets in turn. */
  static String links(String... links) {
    StringBuilder xml = new StringBuilder("<Relationships>");
    for (int i = 0; i < links.length; i += 2) {
      xml.append("<Relationship Id='r" + i / 2 + "' Type='" + RELATIONS + "/" + links[i]);
      xml.append("' Target='" + links[i + 1] + "'/>");
    }
    return xml + "</Relationships>";
  }

  /** Takes texts, cells in XML less their start, such as {@code ><v>1</v>}, and null for none. */
  static String row(int number, String... cells) {
    StringBuilder xml = new StringBuilder("<row r='" + number + "'>");
    for (int i = 0; i < cells.length; i++) {
      String cell = cells[i];
      if (cell != null) {
        xml.append("<c r='" + (char) ('A' + i) + number + "' ");
        xml.append(cell.contains("<") ? cell : "t='inlineStr'><is><t>" + cell + "</t></is>");
        xml.append("</c>");
      }
    }
    return xml + "</row>";
  }

  /** Makes these the number formats of the styles from 1. */
  Book formats(String... codes) {
    StringBuilder formats = new StringBuilder("<styleSheet><numFmts>");
    StringBuilder styles = new StringBuilder("</numFmts><cellXfs><xf numFmtId='0'/>");
    for (int i = 0; i < codes.length; i++) {
      formats.append("<numFmt numFmtId='" + (164 + i) + "' formatCode='" + codes[i] + "'/>");
      styles.append("<xf numFmtId='" + (164 + i) + "'/>");
    }
    return with("xl/styles.xml", formats + "" + styles + "</cellXfs></styleSheet>");
  }

  Book with(String part, String xml) {
    parts.put(part, xml);
    return this;
  }

  Book changing(String part, String from, String to) {
    return with(part, parts.get(part).replace(from, to));
  }

  Source source() throws IOException {
    return Fixtures.file("a.xlsx", zip(parts));
  }

  static byte[] zip(Map<String, String> parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  static Map<String, String> unzip(byte[] bytes) throws IOException {
    Map<String, String> parts = new LinkedHashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        parts.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
      }
    }
    return parts;
  }
}
