package io.sextant.cli.terminal;

import io.sextant.cli.plugin.UserCodeException;
import io.sextant.embed.ModelException;
import io.sextant.io.InputException;
import io.sextant.metric.MetricViolationException;
import io.sextant.storage.IndexException;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.FileSystemException;
import java.util.Objects;
import java.util.function.Consumer;

/** Turns whatever ended a command into a line or two, and an exit status. */
public final class Failures {
  public static final int BAD_INPUT = 1;
  public static final int BAD_USAGE = 2;

  private Failures() {}

  /** Passes the message to {@code user}, and returns the exit status. */
  public static int report(Throwable thrown, Consumer<String> user) {
    Throwable fault = rootOf(thrown);
    if (fault instanceof IOException e && isBrokenPipe(e)) {
      return 0;
    }
    user.accept(describe(fault));
    return fault instanceof UsageException ? BAD_USAGE : BAD_INPUT;
  }

  /** Libraries, and mappings that fail, wrap a lack of memory in exceptions of their own. */
  private static Throwable rootOf(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return cause;
      }
    }
    return thrown instanceof UncheckedIOException e ? Objects.requireNonNull(e.getCause()) : thrown;
  }

  /** Only its words tell which memory the JVM lacks. The heap's limit is also that of columns. */
  private static String lackOfMemory(String detail) {
    if (detail.contains("native thread")) {
      return "the system allows no more threads; ask for fewer with --threads";
    } else if (detail.contains("array size") || detail.contains("array length")) {
      return "this needs a longer array than Java allows. Read less with --limit, or ask for fewer hits";
    }
    String less =
        "read less with --limit, or save the data with 'sextant index build' and search that";
    if (detail.startsWith("Unable to allocate") || detail.startsWith("Map failed")) {
      return "out of memory: the system has no more to give. Free some, " + less;
    }
    return ("out of memory with a limit of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB. ")
        + ("Raise it, as in SEXTANT_JAVA_OPTS=-Xmx32g; or " + less);
  }

  private static String describe(Throwable fault) {
    String message = String.valueOf(fault.getMessage());
    return switch (fault) {
      case MetricViolationException e when e.scanCures() ->
          e.problem()
              + System.lineSeparator()
              + "To search exactly with this distance all the same, use --plan scan.";
      case UsageException _,
          BindException _,
          ModelException _,
          InputException _,
          IndexException _,
          MetricViolationException _,
          UserCodeException _ ->
          message;
      case FileSystemException _ -> "cannot write " + message;
      case IOException _ -> "cannot write the output: " + message;
      case OutOfMemoryError _ -> lackOfMemory(message);
      case StackOverflowError _ -> "out of stack; " + UserCodeException.MORE_STACK;
      default -> {
        StackTraceElement[] trace = fault.getStackTrace();
        yield "this is a bug in Sextant: " + fault + (trace.length > 0 ? " at " + trace[0] : "");
      }
    };
  }

  /** Java gives only the system's wording, which is translated: so break a pipe, and compare. */
  private static boolean isBrokenPipe(IOException fault) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException broken) {
      return Objects.equals(fault.getMessage(), broken.getMessage());
    }
  }
}
