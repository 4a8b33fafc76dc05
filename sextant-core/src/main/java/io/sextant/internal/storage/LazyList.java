package io.sextant.internal.storage;

import java.lang.ref.SoftReference;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A list whose elements are made when first asked for, on any thread. They are kept softly, a page
 * at a time, so all such lists together take no more of the heap than it can spare.
 */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {
  private static final int PAGE = 256;

  private final int size;
  private final IntFunction<T> maker;
  private final AtomicReferenceArray<@Nullable SoftReference<AtomicReferenceArray<T>>> pages;

  public LazyList(int size, IntFunction<T> maker) {
    this.size = size;
    this.maker = maker;
    pages = new AtomicReferenceArray<>(Math.ceilDiv(size, PAGE));
  }

  @Override
  public int size() {
    return size;
  }

  /** Threads that race may each make an element or a page, and lose only the time. */
  @Override
  public T get(int index) {
    var kept = pages.get(Objects.checkIndex(index, size) / PAGE);
    AtomicReferenceArray<T> page = kept == null ? null : kept.get();
    if (page == null) {
      page = new AtomicReferenceArray<>(PAGE);
      pages.set(index / PAGE, new SoftReference<>(page));
    }
    T element = page.get(index % PAGE);
    if (element == null) {
      element = maker.apply(index);
      page.set(index % PAGE, element);
    }
    return element;
  }
}
