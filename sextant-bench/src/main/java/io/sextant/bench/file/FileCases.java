package io.sextant.bench.file;

import static io.sextant.bench.file.FileCase.reading;
import static io.sextant.bench.file.FileCase.writing;

import io.sextant.bench.file.FileCase.Rows;
import io.sextant.io.DataReader;
import io.sextant.io.Header;
import io.sextant.io.OutputFormat;
import io.sextant.io.TableWriter;
import io.sextant.io.internal.format.vector.IvecsWriter;
import io.sextant.io.internal.format.vector.NpyWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** The readers and writers that {@code files} times. Each has an entry in file_peers.py too. */
final class FileCases {
  /** bzip2 and xz would take minutes on five million rows, on either side. */
  private static final int SLOW_CODEC_ROWS = 200_000;

  /** A sheet holds about a million rows, on which pandas would take a minute. */
  private static final int SHEET_ROWS = 100_000;

  private FileCases() {}

  static List<FileCase> all() {
    DataReader plain = new DataReader();
    DataReader names = new DataReader().columns("name").id("id").keep("city");
    FileSample results = FileSample.results();
    return List.of(
        reading("lines", FileSample.names(), plain),
        reading("csv-text", FileSample.firms("csv"), names),
        reading("csv-numbers", FileSample.numbers("csv"), plain),
        reading("tsv", FileSample.firms("tsv"), names),
        reading("jsonl", FileSample.firms("jsonl"), names),
        reading("xlsx", FileSample.firms("xlsx"), names).upTo(SHEET_ROWS),
        reading("parquet-text", FileSample.firms("parquet"), names),
        reading("parquet-numbers", FileSample.numbers("parquet"), plain),
        reading("parquet-lists", ColumnarSamples.lists(), plain),
        reading("hdf5", ColumnarSamples.hdf5(), plain),
        reading("vectors", FileSample.vectors(), plain),
        reading("fasta", FileSample.fasta(), plain),
        reading("fastq", FileSample.fastq(), plain),
        reading("fps", FileSample.fps(), plain),
        reading("hex", FileSample.hex(), plain),
        reading("npy", FileSample.npy(), plain),
        reading("fvecs", FileSample.fvecs(), plain),
        reading("bvecs", FileSample.bvecs(), plain),
        reading("ivecs", FileSample.ivecs(), plain),
        reading("gzip", FileSample.firms("csv.gz"), names),
        reading("zstd", FileSample.firms("csv.zst"), names),
        reading("bzip2", FileSample.firms("csv.bz2"), names).upTo(SLOW_CODEC_ROWS),
        reading("xz", FileSample.firms("csv.xz"), names).upTo(SLOW_CODEC_ROWS),
        writing("tsv", results, FileCases::writeResults),
        writing("csv", results, FileCases::writeResults),
        writing("jsonl", results, FileCases::writeResults),
        writing("xlsx", results, FileCases::writeResults).upTo(SHEET_ROWS),
        writing("parquet", results, FileCases::writeResults),
        writing("ivecs", ColumnarSamples.neighbours(), FileCases::writeNeighbours),
        writing("npy", FileSample.npy(), FileCases::writeArray),
        writing("csv.gz", results, FileCases::writeResults),
        writing("csv.zst", results, FileCases::writeResults),
        writing("csv.bz2", results, FileCases::writeResults).upTo(SLOW_CODEC_ROWS),
        writing("csv.xz", results, FileCases::writeResults).upTo(SLOW_CODEC_ROWS));
  }

  /** Writes a search's results as the command line does, with the ids as text. */
  private static void writeResults(Path file, OutputStream out, Rows rows) throws IOException {
    double[] cells = rows.cells;
    Header names = new Header().text("query_id", "match_id").integer("rank").number("distance");
    try (TableWriter table = OutputFormat.of(file).orElseThrow().open(out, names, false)) {
      for (int at = 0; at < cells.length; at += rows.columns) {
        table.text(Integer.toString((int) cells[at])).text(Integer.toString((int) cells[at + 1]));
        table.integer((long) cells[at + 2]).number(cells[at + 3]).endRow();
      }
    }
  }

  private static void writeNeighbours(Path file, OutputStream out, Rows rows) throws IOException {
    IvecsWriter truth = new IvecsWriter(out, rows.columns);
    int[] neighbours = new int[rows.columns];
    for (int at = 0; at < rows.integers.length; at += neighbours.length) {
      System.arraycopy(rows.integers, at, neighbours, 0, neighbours.length);
      truth.add(neighbours, neighbours.length);
    }
    truth.finish();
  }

  private static void writeArray(Path file, OutputStream out, Rows rows) throws IOException {
    int columns = rows.columns;
    double[] cells = rows.cells;
    double[] numbers = new double[columns];
    NpyWriter.write(
        out,
        cells.length / columns,
        columns,
        row -> {
          System.arraycopy(cells, row * columns, numbers, 0, columns);
          return numbers;
        });
  }
}
