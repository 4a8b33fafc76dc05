package io.sextant.cli;

import io.sextant.embed.ModelException;
import io.sextant.io.InputException;
import io.sextant.metric.MetricViolationException;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.FileSystemException;
import java.util.Objects;

/** Turns whatever ended a command into a line or two, and an exit status. */
final class Failures {
  static final int BAD_INPUT = 1;
  static final int WRONG_CALL = 2;

  private Failures() {}

  static int report(Throwable thrown, Streams streams) {
    Throwable fault = thrown instanceof UncheckedIOException e ? e.getCause() : thrown;
    if (fault instanceof IOException e && isBrokenPipe(e)) {
      return 0;
    }
    streams.tell(describe(Objects.requireNonNull(fault)));
    return fault instanceof WrongCall ? WRONG_CALL : BAD_INPUT;
  }

  private static String describe(Throwable fault) {
    String message = String.valueOf(fault.getMessage());
    return switch (fault) {
      case MetricViolationException e when e.scanCures() ->
          e.problem()
              + System.lineSeparator()
              + "To search exactly with this distance all the same, use --plan scan.";
      case WrongCall _,
          BadInput _,
          ModelException _,
          InputException _,
          IndexException _,
          MetricViolationException _,
          UserCodeException _ ->
          message;
      case FileSystemException _ -> "cannot write " + message;
      case IOException _ -> "cannot write the output: " + message;
      case OutOfMemoryError _ ->
          "out of memory with a limit of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB. Raise it, as in SEXTANT_JAVA_OPTS=-Xmx32g, or read less with --limit";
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
