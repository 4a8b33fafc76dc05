package io.sextant.bench.peer;

import io.gitlab.rxp90.jsymspell.SymSpell;
import io.gitlab.rxp90.jsymspell.SymSpellBuilder;
import io.gitlab.rxp90.jsymspell.Verbosity;
import io.gitlab.rxp90.jsymspell.api.SuggestItem;
import io.gitlab.rxp90.jsymspell.exceptions.NotInitializedException;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.ToolHit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;

/** Java peers that find the words within a few edits, in a list of distinct words. */
public final class Dictionaries {
  private static final String FIELD = "word";
  private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

  private Dictionaries() {}

  /**
   * SymSpell's deletion index. It counts a transposition as one edit, so it returns some words that
   * are not hits; these are ignored. It also misses some that are.
   *
   * @param prefix how many leading letters are indexed; more make it quicker and much larger
   */
  public static Tool<String> symSpell(int prefix) {
    return new Tool<>(
        "SymSpell",
        Accuracy.PARTIAL,
        task ->
            new HeapPeer<>(
                task,
                () -> buildSymSpell(task, prefix),
                toMatch(task).compose(SuggestItem::getSuggestion)));
  }

  /** Lucene's Levenshtein automaton, run over one segment's terms. It gives no distances. */
  public static Tool<String> lucene() {
    return new Tool<>(
        "Lucene",
        Accuracy.IDS,
        task -> new HeapPeer<>(task, () -> buildLucene(task), toMatch(task)));
  }

  private static Function<String, List<SuggestItem>> buildSymSpell(Task<String> task, int prefix) {
    SymSpellBuilder builder =
        new SymSpellBuilder()
            .setUnigramLexicon(task.items().stream().collect(Collectors.toMap(w -> w, w -> 1L)))
            .setMaxDictionaryEditDistance(edits(task))
            .setPrefixLength(prefix);
    SymSpell index;
    // The build is a parallel stream that adds to unguarded lists. This pool keeps it on one
    // thread.
    try (ForkJoinPool oneThread = new ForkJoinPool(1)) {
      index = oneThread.submit(builder::createSymSpell).join();
    }
    return query -> {
      try {
        return index.lookup(query, Verbosity.ALL);
      } catch (NotInitializedException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static Function<String, List<String>> buildLucene(Task<String> task) {
    LUCENE_LOG.setLevel(Level.WARNING);
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (String word : task.items()) {
        writer.addDocument(List.of(new StringField(FIELD, word, Field.Store.NO)));
      }
      writer.forceMerge(1);
      writer.commit();
      Terms terms = DirectoryReader.open(directory).leaves().getFirst().reader().terms(FIELD);
      return query ->
          intersect(terms, new LevenshteinAutomata(query, false).toAutomaton(edits(task)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> intersect(Terms terms, Automaton automaton) {
    try {
      TermsEnum found = new CompiledAutomaton(automaton, true, false).getTermsEnum(terms);
      List<String> words = new ArrayList<>();
      for (BytesRef term = found.next(); term != null; term = found.next()) {
        words.add(term.utf8ToString());
      }
      return words;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int edits(Task<String> task) {
    return (int) ((SearchLimit.Within) task.goal()).radius();
  }

  private static Function<String, ToolHit> toMatch(Task<String> task) {
    Map<String, Integer> ids =
        IntStream.range(0, task.items().size())
            .boxed()
            .collect(Collectors.toMap(task.items()::get, id -> id));
    return word -> new ToolHit(Objects.requireNonNull(ids.get(word)), Double.NaN);
  }
}
