package io.sextant.internal.metric.sparse;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import io.sextant.internal.storage.Vocabulary;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Texts as the numbers of their words. A text with no word is the one word {@link #BLANK}. */
record NumberedWords(Vocabulary vocabulary, Sequences rows) {
  private static final String BLANK = " ";
  private static final int PART_ROWS = 1024;

  /** Each part of the rows numbers its own words, so that only its vocabulary is merged in turn. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record WordPart(TermTable table, int[] numbers) {}

  static NumberedWords of(List<? extends String> items, Workers workers) {
    int[] lengths = new int[items.size()];
    int[][] parts = new int[Math.ceilDiv(lengths.length, PART_ROWS)][];
    TermTable all = new TermTable(0);
    workers.<WordPart>inOrder(
        "cutting into words",
        parts.length,
        () -> index -> number(items, index * PART_ROWS, lengths),
        (part, index) -> {
          int[] common = all.addAll(part.table);
          Arrays.setAll(part.numbers, i -> common[part.numbers[i]]);
          parts[index] = part.numbers;
        });
    Numbers.Writer numbers =
        new Numbers.Writer(Arrays.stream(lengths).asLongStream().sum(), all.size());
    for (int[] part : parts) {
      numbers.addAll(part, part.length);
    }
    return new NumberedWords(
        Vocabulary.of(all.terms(), workers), Sequences.of(lengths, numbers.finish(), workers));
  }

  private static WordPart number(List<? extends String> items, int first, int[] lengths) {
    TermTable table = new TermTable(0);
    TermSpans spans = new TermSpans(0);
    IntStream.Builder numbers = IntStream.builder();
    for (int row = first; row < lengths.length && row - first < PART_ROWS; row++) {
      cut(items.get(row), spans);
      lengths[row] = spans.size;
      for (int i = 0; i < spans.size; i++) {
        numbers.add(table.add(spans.text, spans.starts[i], spans.ends[i]));
      }
    }
    return new WordPart(table, numbers.build().toArray());
  }

  private static void cut(String text, TermSpans spans) {
    spans.cut(text);
    if (spans.starts[0] == 0) {
      // Only a text with no word has a span that starts with the added blank.
      spans.ends[0] = BLANK.length();
    }
  }

  static NumberedWords open(Loader in) {
    return new NumberedWords(Vocabulary.open(in), in.readSequences());
  }

  void save(Saver out) {
    vocabulary.save(out);
    out.writeSequences(rows);
  }

  void read(int row, ShingleSet out) {
    out.resize(rows.length(row));
    rows.read(row, out.words);
  }

  /** Returns a reader for one thread, which numbers a query's unseen words after the others. */
  BiConsumer<String, ShingleSet> newQueryReader() {
    TermSpans spans = new TermSpans(0);
    return (text, out) -> {
      cut(text, spans);
      out.resize(spans.size);
      TermTable unseen = new TermTable(0);
      for (int i = 0; i < spans.size; i++) {
        int number = vocabulary.find(spans.text, spans.starts[i], spans.ends[i]);
        out.words[i] =
            number != Vocabulary.ABSENT
                ? number
                : vocabulary.size() + unseen.add(spans.text, spans.starts[i], spans.ends[i]);
      }
    };
  }

  NumberedWords select(int[] chosen, Workers workers) {
    return new NumberedWords(vocabulary, rows.select(chosen, workers));
  }

  long bytes() {
    return vocabulary.bytes() + rows.bytes();
  }
}
