package io.sextant.internal.metric.tree;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.edit.EditDistance;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import io.sextant.internal.storage.Vocabulary;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Packed trees.
 *
 * @param spellings the UTF-16 units of each tree as it was given
 * @param postorders each tree's {@linkplain Traversals#postorder postorder}, under string edit
 *     distance
 * @param tours the same for its {@linkplain Traversals#tour tour}
 */
record TreeStore(
    Vocabulary numbering,
    Sequences labels,
    Sequences spans,
    Sequences spellings,
    Store<String> postorders,
    Store<String> tours)
    implements Store<String> {

  private static final EditDistance STRING_EDITS = new EditDistance(EditRule.LEVENSHTEIN);

  static TreeStore pack(List<? extends String> items, Workers workers) {
    NodeLabels numbering = new NodeLabels();
    BracketParser brackets = new BracketParser(numbering::add);
    Tree tree = new Tree();
    List<int[]> labels = new ArrayList<>();
    List<int[]> spans = new ArrayList<>();
    List<int[]> spellings = new ArrayList<>();
    List<String> postorders = new ArrayList<>();
    List<String> tours = new ArrayList<>();
    for (String item : items) {
      workers.checkCancelled();
      try {
        brackets.read(item, tree);
      } catch (InvalidObjectException fault) {
        throw fault.at("item", labels.size());
      }
      labels.add(Arrays.copyOf(tree.labels, tree.size));
      spans.add(Arrays.copyOf(tree.spans, tree.size));
      spellings.add(item.chars().toArray());
      postorders.add(Traversals.postorder(tree));
      tours.add(Traversals.tour(tree));
    }
    return new TreeStore(
        numbering.pack(workers),
        sequences(labels, workers),
        sequences(spans, workers),
        sequences(spellings, workers),
        STRING_EDITS.pack(postorders, workers),
        STRING_EDITS.pack(tours, workers));
  }

  static TreeStore open(Loader in) {
    return new TreeStore(
        Vocabulary.open(in),
        in.readSequences(),
        in.readSequences(),
        in.readSequences(),
        STRING_EDITS.open(in, null),
        STRING_EDITS.open(in, null));
  }

  @Override
  public void save(Saver out, @Nullable Codec<String> codec) {
    numbering.save(out);
    out.writeSequences(labels);
    out.writeSequences(spans);
    out.writeSequences(spellings);
    postorders.save(out, null);
    tours.save(out, null);
  }

  private static Sequences sequences(List<int[]> rows, Workers workers) {
    int[] lengths = rows.stream().mapToInt(row -> row.length).toArray();
    int largest = rows.stream().flatMapToInt(Arrays::stream).max().orElse(0);
    return Sequences.write(lengths, largest, workers, () -> rows::get);
  }

  void read(int row, Tree tree) {
    tree.resize(labels.length(row));
    labels.read(row, tree.labels);
    spans.read(row, tree.spans);
  }

  @Override
  public int size() {
    return labels.size();
  }

  @Override
  public String get(int row) {
    int[] units = new int[spellings.length(row)];
    return new String(units, 0, spellings.read(row, units));
  }

  @Override
  public Scorer<String> newScorer() {
    return new TreeScorer(this);
  }

  @Override
  public Store<String> select(int[] rows, Workers workers) {
    return new TreeStore(
        numbering,
        labels.select(rows, workers),
        spans.select(rows, workers),
        spellings.select(rows, workers),
        postorders.select(rows, workers),
        tours.select(rows, workers));
  }

  @Override
  public long hash(int row) {
    return spellings.hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return spellings.same(row, other);
  }

  @Override
  public long bytes() {
    return numbering.bytes()
        + labels.bytes()
        + spans.bytes()
        + spellings.bytes()
        + postorders.bytes()
        + tours.bytes();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(DistanceCosts.treeEdits(labels.meanLength()));
  }

  @Override
  public Optional<Features<String>> features() {
    return postorders.features().map(letters -> new TreeFeatures(letters, numbering));
  }

  @Override
  public Optional<Bounds<String>> bounds() {
    return Optional.of(new TourBounds(this));
  }
}
