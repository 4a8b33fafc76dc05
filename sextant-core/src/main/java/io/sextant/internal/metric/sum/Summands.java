package io.sextant.internal.metric.sum;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Summand;
import io.sextant.internal.metric.edit.EditDistance;
import io.sextant.metric.Metric;
import io.sextant.metric.Part;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.Function;

/** Finds the fields through which a sum can be searched. */
final class Summands {
  /** Nothing composes with a line feed, so each field keeps its own normal form. */
  private static final char SEPARATOR = '\n';

  private record EditKind(EditDistance metric, double weight) {}

  private Summands() {}

  /** A part with a user's code or with no filter is left out, which only lowers the bound. */
  static <T> List<Summand<T, ?>> of(SumStore<T> store) {
    List<Summand<T, ?>> summands = new ArrayList<>();
    Map<EditKind, List<SumStore.Term<T, ?>>> edited = new LinkedHashMap<>();
    for (SumStore.Term<T, ?> term : store.terms()) {
      if (term.part().metric() instanceof EditDistance metric && !term.part().isOptional()) {
        EditKind kind = new EditKind(metric, term.part().weight());
        edited.computeIfAbsent(kind, _ -> new ArrayList<>()).add(term);
      } else if (hasFilter(term.part().metric(), term.store(), store.size())) {
        summands.add(alone(term));
      }
    }
    edited.forEach((kind, terms) ->
        summands.add(terms.size() == 1 ? alone(terms.getFirst()) : joined(kind, terms, store)));
    return summands;
  }

  private static boolean hasFilter(Metric<?> metric, Store<?> values, int rows) {
    return metric instanceof BuiltIn
        && values.size() == rows
        && metric.lowerBound().isEmpty()
        && !values.callsUserCode()
        && (values.features().isPresent()
            || values.termVectors().isPresent()
            || values.points().filter(Points::isTight).isPresent());
  }

  private static <T, P> Summand<T, P> alone(SumStore.Term<T, P> term) {
    return new Summand<>(term.part(), _ -> term.store(), term.missing());
  }

  /**
   * The edits of each field also turn one joined text into the other, so its distance is at most
   * their sum. It stays selective where each field alone has common values.
   */
  private static <T> Summand<T, String> joined(
      EditKind kind, List<SumStore.Term<T, ?>> terms, SumStore<T> store) {
    Function<T, String> getter =
        object -> {
          StringBuilder text = new StringBuilder(64);
          for (SumStore.Term<T, ?> term : terms) {
            text.append((String) term.part().getter().apply(object)).append(SEPARATOR);
          }
          return text.substring(0, text.length() - 1);
        };
    class JoinedTexts extends AbstractList<String> implements RandomAccess {
      @Override
      public String get(int row) {
        return getter.apply(store.get(row));
      }

      @Override
      public int size() {
        return store.size();
      }
    }
    return new Summand<>(
        new Part<>(kind.weight, getter, kind.metric),
        workers -> kind.metric.pack(new JoinedTexts(), workers),
        new BitSet());
  }
}
