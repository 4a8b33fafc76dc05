package io.sextant.internal.storage;

import java.util.AbstractList;
import java.util.RandomAccess;

/**
 * A list that has no nulls, does not change once it is handed over, and may make an element anew
 * each time that it is asked for, on any thread. An index packs it without a copy, which would
 * bring millions of small objects to life at once.
 */
public abstract class CompactList<T> extends AbstractList<T> implements RandomAccess {}
