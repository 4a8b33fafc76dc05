package io.sextant.io.internal.format.parquet;

import java.io.Closeable;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Keeps Hardwood from telling standard error what it found in the JVM, but only while Sextant has a
 * Parquet file open, and only if the application has not set that logger's level.
 */
final class QuietLog implements Closeable {
  private static final Logger LOG = Logger.getLogger("dev.hardwood");
  private static int users;
  private static boolean silenced;
  private boolean open = true;

  QuietLog() {
    count(1);
  }

  @Override
  public void close() {
    count(open ? -1 : 0);
    open = false;
  }

  private static synchronized void count(int change) {
    users += change;
    if (users > 0 ? LOG.getLevel() == null : silenced) {
      silenced = users > 0;
      LOG.setLevel(silenced ? Level.OFF : null);
    }
  }
}
