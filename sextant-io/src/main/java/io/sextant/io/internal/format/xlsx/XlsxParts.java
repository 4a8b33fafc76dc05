package io.sextant.io.internal.format.xlsx;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;

/** The files inside a workbook, checked against the limits as they unpack. */
final class XlsxParts implements Closeable {
  /**
   * A part that another refers to.
   *
   * @param kind the last word of the relationship's type, such as "worksheet"
   */
  record Relation(String id, String kind, String part) {}

  /** A tab of the workbook, at a position from 0. */
  record Sheet(int position, String name, String part, boolean visible) {}

  static final String CONTENT_TYPES = "[content_types].xml";

  private final String file;
  private final long size;
  private final ZipFile zip;

  /** By name in lower case, since a workbook's links ignore case. */
  private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();

  XlsxParts(String file, FileChannel bytes) throws IOException {
    this.file = file;
    size = bytes.size();
    zip = ZipFile.builder().setSeekableByteChannel(bytes).get();
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      entries.put(key(entry.getName()), entry);
    }
  }

  static String key(String part) {
    return part.toLowerCase(Locale.ROOT);
  }

  Collection<ZipArchiveEntry> entries() {
    return entries.values();
  }

  /** Refuses any zip file but a workbook of a credible size. */
  void checkKind() throws IOException {
    if (entries.containsKey("content.xml") || entries.containsKey("xl/workbook.bin")) {
      throw new InputException(file, "ods and xlsb are not read; save it as xlsx or CSV");
    } else if (entries.keySet().stream().noneMatch(name -> name.startsWith("xl/"))) {
      throw new InputException(file, "this is a zip file, but not an xlsx workbook; unpack it");
    } else if (entries.size() < Collections.list(zip.getEntries()).size()) {
      throw new ZipException("two of its parts have one name");
    }
    double claimed = entries().stream().mapToDouble(ZipArchiveEntry::getSize).sum();
    if (claimed > Limits.XLSX_FREE_BYTES + (double) Limits.XLSX_EXPANSION * size) {
      throw new InputException(
          file,
          ("it unpacks to more than the limit of " + Limits.XLSX_EXPANSION + " times its size;")
              + " save the sheet as CSV");
    }
  }

  /** Unpacks all but the sheets, since the library that reads them has no limits of its own. */
  void checkOthersThan(List<Sheet> sheets) throws IOException {
    Map<String, ZipArchiveEntry> others = new LinkedHashMap<>(entries);
    sheets.forEach(sheet -> others.remove(sheet.part()));
    for (String part : others.keySet()) {
      try (InputStream in = open(part)) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  /** Returns the name of the part that lists the sheets. */
  String workbook() throws IOException, XMLStreamException {
    for (Relation link : links("")) {
      if (link.kind().equals("officeDocument")) {
        return link.part();
      }
    }
    throw new FileNotFoundException("it has no list of sheets");
  }

  List<Sheet> sheets() throws IOException, XMLStreamException {
    Map<String, String> parts = new LinkedHashMap<>();
    links(workbook()).forEach(link -> parts.put(link.id(), link.part()));
    List<Sheet> sheets = new ArrayList<>();
    for (XmlTree tab : tree(workbook()).all("sheet")) {
      boolean visible = !key(tab.get("state")).endsWith("hidden");
      sheets.add(
          new Sheet(
              sheets.size(), tab.get("name"), parts.getOrDefault(tab.get("id"), ""), visible));
    }
    return sheets;
  }

  /** Takes one element of a part, with all that is inside it. */
  interface XmlVisitor {
    void visit(XmlTree element) throws IOException;
  }

  /** Visits the elements of a part whose names are {@code wanted}, holding one at a time. */
  void forEach(String part, Predicate<String> wanted, XmlVisitor visitor)
      throws IOException, XMLStreamException {
    try (InputStream in = open(part)) {
      for (XMLStreamReader xml = XmlTree.open(in); xml.hasNext(); xml.next()) {
        if (xml.isStartElement() && wanted.test(xml.getLocalName())) {
          visitor.visit(XmlTree.read(xml));
        }
      }
    }
  }

  boolean has(String part) {
    return entries.containsKey(part);
  }

  /** Returns the name of the part that holds {@code part}'s links. */
  static String linksOf(String part) {
    return FilenameUtils.getPath(part) + "_rels/" + FilenameUtils.getName(part) + ".rels";
  }

  List<Relation> links(String part) throws IOException, XMLStreamException {
    List<Relation> links = new ArrayList<>();
    if (entries.containsKey(linksOf(part))) {
      for (XmlTree link : tree(linksOf(part)).children) {
        if (!link.get("TargetMode").equals("External")) {
          String target = link.get("Target");
          String path =
              target.startsWith("/") ? target.substring(1) : FilenameUtils.getPath(part) + target;
          links.add(
              new Relation(
                  link.get("Id"),
                  FilenameUtils.getName(link.get("Type")),
                  key(String.valueOf(FilenameUtils.normalize(path, true)))));
        }
      }
    }
    return links;
  }

  XmlTree tree(String part) throws IOException, XMLStreamException {
    try (InputStream in = open(part)) {
      return XmlTree.read(XmlTree.open(in));
    }
  }

  InputStream open(String part) throws IOException {
    ZipArchiveEntry entry = entries.get(part);
    if (entry == null) {
      throw new FileNotFoundException("it lacks its part " + InputErrors.quote(part));
    }
    return new Unpacked(entry, part.startsWith("xl/") && part.endsWith(".xml"));
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** A part's bytes, which must match the size and the checksum that the zip file claims. */
  private final class Unpacked extends CheckedInputStream {
    private final ZipArchiveEntry entry;
    private final boolean isXml;
    private long count;
    private int sinceTag;

    Unpacked(ZipArchiveEntry entry, boolean isXml) throws IOException {
      super(zip.getInputStream(entry), new CRC32());
      this.entry = entry;
      this.isXml = isXml;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      count += Math.max(read, 0);
      if (count > entry.getSize() || (read < 0 && getChecksum().getValue() != entry.getCrc())) {
        throw new ZipException(InputErrors.quote(entry.getName()) + " is damaged");
      }
      for (int i = offset; isXml && i < offset + read; i++) {
        sinceTag = bytes[i] == '<' ? 0 : sinceTag + 1;
        if (sinceTag > Limits.XLSX_TEXT_BYTES) {
          throw new InputException(
              file,
              ("a cell passes the limit of " + Limits.XLSX_TEXT_BYTES + " bytes;")
                  + " save the sheet as CSV");
        }
      }
      return read;
    }
  }
}
