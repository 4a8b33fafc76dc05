package io.sextant.internal.storage.disk;

import java.time.Instant;

/**
 * Names a process in the name of a file, so that others on this machine can tell whether it still
 * runs. A POSIX lock alone cannot tell: a process loses it whenever any of its code opens and
 * closes the locked file, as a backup does.
 */
public final class ProcessTag {
  /** A regular expression for any tag. */
  public static final String PATTERN = "[0-9]{1,18}-[0-9]+";

  /** This process's id and start time. The time tells it from a later one with the same id. */
  public static final String CURRENT = of(ProcessHandle.current());

  private ProcessTag() {}

  /** Returns whether the process with this tag still runs. */
  public static boolean isRunning(String tag) {
    return tag.equals(CURRENT)
        || ProcessHandle.of(Long.parseLong(tag.substring(0, tag.indexOf('-'))))
            // A killed process is listed until its parent collects it, but without a command.
            .filter(process -> of(process).equals(tag))
            .map(ProcessHandle::info)
            .flatMap(info -> info.command().or(info::commandLine))
            .isPresent();
  }

  private static String of(ProcessHandle process) {
    return process.pid() + "-" + process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
  }
}
