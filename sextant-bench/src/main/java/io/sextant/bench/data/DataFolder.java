package io.sextant.bench.data;

import io.sextant.io.DataReader;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder that {@code --data} names. Files are known by name, in it or one level below. */
public record DataFolder(Path folder) {
  public Path find(String name) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new FileNotFoundException(folder + " is not a folder; name one with --data");
    }
    try (Stream<Path> files = Files.walk(folder, 2, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.endsWith(name))
          .findFirst()
          .orElseThrow(() -> new FileNotFoundException(name + " is not in " + folder));
    }
  }

  public <T> List<T> read(String name, DataType<T> type) throws IOException {
    return read(name, type, new DataReader());
  }

  public <T> List<T> read(String name, DataType<T> type, DataReader reader) throws IOException {
    // Plain objects, or the peers would lose time unpacking one for each distance.
    return List.copyOf(reader.read(find(name), type).objects());
  }

  public List<String> words() throws IOException {
    return read(Tasks.WORDS, DataType.TEXT);
  }

  public List<String> genes() throws IOException {
    return read("rrna-16s-gold.fasta.gz", DataType.SEQUENCE);
  }

  public List<String> receptors() throws IOException {
    return read("tcr-cdr3-vdjdb.tsv.gz", DataType.TEXT, new DataReader().columns("cdr3"));
  }

  public List<Bits> molecules() throws IOException {
    return read("molecules-morgan2-2048.fps.gz", DataType.BITS);
  }

  public List<double[]> cities() throws IOException {
    return read("cities.csv.gz", VectorType.DOUBLES, new DataReader().columns("lat", "lon"));
  }

  /** The file's first column is the class. */
  public List<double[]> heartbeats() throws IOException {
    DataReader reader = new DataReader().header(false).columns("2-");
    return read("ucr-ecg5000.tsv.gz", VectorType.DOUBLES, reader);
  }
}
