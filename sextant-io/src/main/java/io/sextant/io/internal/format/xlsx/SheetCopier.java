package io.sextant.io.internal.format.xlsx;

import com.fasterxml.aalto.stax.OutputFactoryImpl;
import io.sextant.io.internal.stream.InputErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Copies a workbook without some rows of one sheet. A library that reads cells and writes them anew
 * would lose all that it does not know, so this edits the XML, and copies the other parts as they
 * are.
 */
final class SheetCopier {
  /** The order of calculation names cells by address. Spreadsheets make it anew if it is absent. */
  private static final String CALCULATION_CHAIN = "calcchain.xml";

  private final XlsxParts parts;
  private final XlsxParts.Sheet sheet;
  private final String workbook;
  private final SheetEdit edit;
  private final SharedTexts texts;
  private final Map<String, XmlTree> tables = new HashMap<>();

  /**
   * Prepares one check or one copy.
   *
   * @param firstRecord the row of the first record, from 1
   * @param removed the rows to leave out, in rising order
   */
  SheetCopier(String file, XlsxParts parts, XlsxParts.Sheet sheet, int firstRecord, int[] removed)
      throws IOException, XMLStreamException {
    this.parts = parts;
    this.sheet = sheet;
    workbook = parts.workbook();
    texts = new SharedTexts(parts);
    Set<String> tableNames = new HashSet<>();
    for (XlsxParts.Relation link : parts.links(sheet.part())) {
      if (link.kind().equals("table")) {
        XmlTree table = parts.tree(link.part());
        tables.put(link.part(), table);
        tableNames.add(XlsxParts.key(table.get("displayName")));
      }
    }
    edit = new SheetEdit(file, new SheetReferences(sheet.name(), tableNames, firstRecord, removed));
  }

  /** Refuses a workbook that a copy would damage. */
  void check() throws IOException, XMLStreamException {
    for (XlsxParts.Relation link : parts.links(sheet.part())) {
      if (List.of("drawing", "comments").contains(link.kind())) {
        edit.checkAttached(parts.tree(link.part()));
      } else if (link.kind().equals("pivotTable")) {
        throw edit.refusal("the sheet has a pivot table", "Move it away");
      }
    }
    Map<String, String> places = new HashMap<>();
    parts.sheets().forEach(s -> places.put(s.part(), "sheet " + InputErrors.quote(s.name())));
    for (ZipEntry entry : parts.entries()) {
      String part = XlsxParts.key(entry.getName());
      if (part.endsWith("vbaproject.bin") || part.startsWith("_xmlsignatures/")) {
        throw edit.refusal("the workbook has macros or a signature", "Save it without them");
      } else if (!rewrite(part, OutputStream.nullOutputStream())
          && part.startsWith("xl/")
          && part.endsWith(".xml")) {
        String place = places.getOrDefault(part, "a chart or a table");
        parts.forEach(part, SheetEdit::mayRefer, element -> edit.checkOutside(element, place));
      }
    }
  }

  void copyTo(OutputStream out) throws IOException, XMLStreamException {
    // Left unfinished after a fault, so that no program opens a part of it.
    ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out));
    for (XlsxParts.Sheet other : parts.sheets()) {
      if (!other.equals(sheet) && parts.has(other.part())) {
        parts.forEach(other.part(), "row"::equals, texts::keep);
      }
    }
    // The shared texts go last, when it is known which of them stay.
    List<ZipEntry> entries = new ArrayList<>(parts.entries());
    entries.sort(
        Comparator.comparing(entry -> XlsxParts.key(entry.getName()).equals(texts.part())));
    for (ZipEntry entry : entries) {
      String part = XlsxParts.key(entry.getName());
      if (!part.endsWith(CALCULATION_CHAIN)) {
        ZipEntry copy = new ZipEntry(entry.getName());
        copy.setTime(entry.getTime());
        zip.putNextEntry(copy);
        if (!rewrite(part, zip)) {
          try (InputStream in = parts.open(part)) {
            in.transferTo(zip);
          }
        }
      }
    }
    zip.close();
  }

  /** Writes a part and returns true, if it is one that changes. */
  private boolean rewrite(String part, OutputStream out) throws IOException, XMLStreamException {
    XmlTree tree = tables.get(part);
    if (part.equals(sheet.part())) {
      rewriteSheet(out);
      return true;
    } else if (part.equals(texts.part())) {
      XMLStreamWriter xml = start(out);
      texts.writeKept(xml);
      xml.close();
      return true;
    } else if (tree != null) {
      edit.setting(tree);
    } else if (part.equals(workbook)) {
      tree = parts.tree(part);
      edit.names(tree);
    } else if (part.equals(XlsxParts.CONTENT_TYPES) || part.equals(XlsxParts.linksOf(workbook))) {
      tree = parts.tree(part);
      tree.children.removeIf(entry ->
          XlsxParts.key(entry.get("PartName") + entry.get("Target")).endsWith(CALCULATION_CHAIN));
    } else {
      return false;
    }
    XMLStreamWriter xml = start(out);
    tree.write(xml);
    xml.close();
    return true;
  }

  private void rewriteSheet(OutputStream out) throws IOException, XMLStreamException {
    try (InputStream in = parts.open(sheet.part())) {
      XMLStreamReader xml = XmlTree.open(in);
      XMLStreamWriter copy = start(out);
      new XmlTree(xml).writeStart(copy);
      while (xml.nextTag() == XMLStreamReader.START_ELEMENT) {
        if (xml.getLocalName().equals("sheetData")) {
          new XmlTree(xml).writeStart(copy);
          while (xml.nextTag() == XMLStreamReader.START_ELEMENT) {
            XmlTree row = XmlTree.read(xml);
            if (edit.row(row)) {
              texts.keep(row);
              row.write(copy);
            }
          }
          copy.writeEndElement();
        } else {
          XmlTree setting = XmlTree.read(xml);
          if (edit.setting(setting)) {
            setting.write(copy);
          }
        }
      }
      copy.writeEndElement();
      copy.close();
    }
  }

  /** Unlike the JDK's writer, this one keeps line breaks in attributes, and carriage returns. */
  private static XMLStreamWriter start(OutputStream out) throws XMLStreamException {
    XMLStreamWriter xml =
        new OutputFactoryImpl().createXMLStreamWriter(CloseShieldOutputStream.wrap(out), "UTF-8");
    xml.writeStartDocument("UTF-8", "1.0");
    return xml;
  }
}
