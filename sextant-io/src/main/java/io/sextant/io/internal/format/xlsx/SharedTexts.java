package io.sextant.io.internal.format.xlsx;

import io.sextant.io.internal.stream.NumberText;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/**
 * The texts that a workbook's cells refer to by number. A copy empties those that no cell uses any
 * more, or it would carry the removed records unseen.
 */
final class SharedTexts {
  private final XlsxParts parts;
  private final String part;
  private final long count;
  private final BitSet used = new BitSet();

  SharedTexts(XlsxParts parts) throws IOException, XMLStreamException {
    this.parts = parts;
    String found = "";
    for (XmlTree type : parts.tree(XlsxParts.CONTENT_TYPES).all("Override")) {
      String name = XlsxParts.key(type.get("PartName")).replaceFirst("^/", "");
      if (type.get("ContentType").endsWith(".sharedStrings+xml") && parts.has(name)) {
        found = name;
      }
    }
    part = found;
    long[] texts = {0};
    if (!part.isEmpty()) {
      parts.forEach(part, "si"::equals, _ -> texts[0]++);
    }
    count = texts[0];
  }

  /** Returns the name of the part that lists the texts, which is empty if there is none. */
  String part() {
    return part;
  }

  long count() {
    return count;
  }

  /** Keeps the texts of a row's cells. */
  void keep(XmlTree row) {
    for (XmlTree cell : row.children) {
      if (cell.get("t").equals("s")) {
        for (XmlTree value : cell.all("v")) {
          double number = NumberText.parse(value.text, false);
          if (number >= 0 && number < count) {
            used.set((int) number);
          }
        }
      }
    }
  }

  /** Writes the list. Every text keeps its number, so that no sheet has to change. */
  void writeKept(XMLStreamWriter out) throws IOException, XMLStreamException {
    try (InputStream in = parts.open(part)) {
      XMLStreamReader xml = XmlTree.open(in);
      XmlTree list = new XmlTree(xml);
      list.set("count", ""); // The number of cells that use the list, which is optional.
      list.writeStart(out);
      for (int number = 0; xml.nextTag() == XMLStreamReader.START_ELEMENT; ) {
        XmlTree entry = XmlTree.read(xml);
        if (entry.name().equals("si") && !used.get(number++)) {
          entry.children.removeIf(child -> !child.name().equals("t"));
          entry.children.forEach(text -> text.text = "");
        }
        entry.write(out);
      }
      out.writeEndElement();
    }
  }
}
