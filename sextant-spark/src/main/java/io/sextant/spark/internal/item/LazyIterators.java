package io.sextant.spark.internal.item;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Steps on iterators that hold nothing back. A stream's iterator would buffer each inner one. */
public final class LazyIterators {
  private LazyIterators() {}

  public static <A, B> Iterator<B> map(Iterator<A> source, Function<A, B> step) {
    return flatMap(source, element -> List.of(step.apply(element)).iterator());
  }

  /** Takes no element of {@code source} until the one before is used up. */
  public static <A, B> Iterator<B> flatMap(Iterator<A> source, Function<A, Iterator<B>> step) {
    return new Iterator<>() {
      private Iterator<B> inner = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!inner.hasNext()) {
          // What it holds may be as large as what comes next.
          inner = Collections.emptyIterator();
          if (!source.hasNext()) {
            return false;
          }
          inner = step.apply(source.next());
        }
        return true;
      }

      @Override
      public B next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return inner.next();
      }
    };
  }

  /** Cuts the elements into lists, each of which ends once it weighs {@code enough}. */
  public static <A> Iterator<List<A>> batches(
      Iterator<A> source, ToLongFunction<A> weight, long enough) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return source.hasNext();
      }

      @Override
      public List<A> next() {
        List<A> batch = new ArrayList<>();
        long sum = 0;
        do {
          batch.add(source.next());
          sum += weight.applyAsLong(batch.getLast());
        } while (sum < enough && source.hasNext());
        return batch;
      }
    };
  }
}
