package io.sextant.internal.metric;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.disk.Disk;
import io.sextant.metric.Codec;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sends things through a real file. */
final class Reopened {
  static final Workers WORKERS = new Workers(Execution.defaults());

  private static final AtomicInteger FILES = new AtomicInteger();

  private Reopened() {}

  static <V> V value(Path folder, Consumer<Saver> save, Function<Loader, V> open) {
    Path file = folder.resolve("file-" + FILES.incrementAndGet());
    try {
      IndexFile.write(Disk.SYSTEM, file, "TEST", save);
      return IndexFile.open(file, "TEST").read(open);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> Store<T> store(Path folder, StoreFormat<T> format, Store<T> store) {
    return value(folder, out -> format.save(store, out), format::open);
  }

  static <T> Store<T> pack(Metric<T> metric, List<T> items) {
    return BuiltIn.storeFor(metric, items, WORKERS);
  }

  /** Returns a codec that copies whatever the tests' objects are. */
  @SuppressWarnings("unchecked")
  static <T> Codec<T> anyCodec() {
    return new Codec<>("any", Reopened::encode, bytes -> (T) decode(bytes));
  }

  private static byte[] encode(Object object) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Object decode(byte[] bytes) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
