package io.sextant.io.internal.format.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.sextant.io.internal.stream.Limits;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/**
 * An element of a workbook's XML, to inspect, change and write again. Unlike a DOM, it can be one
 * row out of a stream. In a workbook an element has text or children, never both.
 */
final class XmlTree {
  final List<XmlTree> children = new ArrayList<>();
  String text = "";

  private final QName name;
  private final Map<String, String> namespaces = new LinkedHashMap<>();
  private final Map<QName, String> attributes = new LinkedHashMap<>();

  /** Takes the start tag that {@code xml} is on, and nothing inside it. */
  XmlTree(XMLStreamReader xml) {
    name = xml.getName();
    for (int i = 0; i < xml.getNamespaceCount(); i++) {
      namespaces.put(
          Objects.requireNonNullElse(xml.getNamespacePrefix(i), ""), xml.getNamespaceURI(i));
    }
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      attributes.put(xml.getAttributeName(i), xml.getAttributeValue(i));
    }
  }

  /** Returns a reader on the root's start tag. It refuses a DTD, and so every entity. */
  static XMLStreamReader open(InputStream in) throws XMLStreamException {
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_COALESCING, true);
    XMLStreamReader xml = factory.createXMLStreamReader(in);
    xml.nextTag();
    return xml;
  }

  /** Reads the element that starts here, up to its end tag. */
  static XmlTree read(XMLStreamReader xml) throws XMLStreamException {
    return read(xml, 1);
  }

  private static XmlTree read(XMLStreamReader xml, int depth) throws XMLStreamException {
    if (depth > Limits.NESTING) {
      throw new XMLStreamException("its XML nests more than " + Limits.NESTING + " deep");
    }
    XmlTree tree = new XmlTree(xml);
    StringBuilder text = new StringBuilder();
    while (xml.next() != XMLStreamReader.END_ELEMENT) {
      if (xml.isStartElement()) {
        tree.children.add(read(xml, depth + 1));
      } else if (xml.hasText() && xml.getEventType() != XMLStreamReader.COMMENT) {
        text.append(xml.getText());
      }
    }
    tree.text = tree.children.isEmpty() ? text.toString() : "";
    return tree;
  }

  /** Returns the name without its prefix. */
  String name() {
    return name.getLocalPart();
  }

  /** Returns the attribute of this name in any namespace, or else the empty text. */
  String get(String attribute) {
    for (Map.Entry<QName, String> entry : attributes.entrySet()) {
      if (entry.getKey().getLocalPart().equals(attribute)) {
        return entry.getValue();
      }
    }
    return "";
  }

  /** Sets an attribute, or removes it if {@code value} is empty. */
  void set(String attribute, String value) {
    attributes.compute(new QName(attribute), (_, _) -> value.isEmpty() ? null : value);
  }

  /** Returns the elements of this name, at any depth. */
  List<XmlTree> all(String wanted) {
    List<XmlTree> found = new ArrayList<>(name().equals(wanted) ? List.of(this) : List.of());
    children.forEach(child -> found.addAll(child.all(wanted)));
    return found;
  }

  void writeStart(XMLStreamWriter out) throws XMLStreamException {
    out.writeStartElement(name.getPrefix(), name.getLocalPart(), name.getNamespaceURI());
    for (Map.Entry<String, String> namespace : namespaces.entrySet()) {
      out.writeNamespace(namespace.getKey(), namespace.getValue());
    }
    for (Map.Entry<QName, String> entry : attributes.entrySet()) {
      QName key = entry.getKey();
      out.writeAttribute(
          key.getPrefix(), key.getNamespaceURI(), key.getLocalPart(), entry.getValue());
    }
  }

  void write(XMLStreamWriter out) throws XMLStreamException {
    writeStart(out);
    if (!text.isEmpty()) {
      out.writeCharacters(text);
    }
    for (XmlTree child : children) {
      child.write(out);
    }
    out.writeEndElement();
  }
}
