package io.sextant.internal.metric.tree;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fewest nodes to insert, delete and rename that turn one tree into another. */
public record TreeEdit() implements BuiltIn<String> {
  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    BracketParser brackets = new BracketParser(new NodeLabels()::add);
    TreeEvaluator evaluator = new TreeEvaluator();
    brackets.read(a, evaluator.query());
    brackets.read(b, evaluator.other());
    evaluator.bind();
    return evaluator.distance(limit);
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    return TreeStore.pack(items, workers);
  }

  @Override
  public Store<String> open(Loader in, @Nullable Codec<String> codec) {
    return TreeStore.open(in);
  }

  @Override
  public Identity identity() {
    return Identity.named("tree-edit", DataType.TEXT);
  }
}
