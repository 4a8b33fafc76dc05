package io.sextant.python;

import io.sextant.embed.ModelException;
import io.sextant.io.InputException;
import io.sextant.metric.MetricViolationException;
import io.sextant.table.spec.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Whatever ended a call, as the name of a built-in Python exception and its message. */
public record Failure(String type, String message) {
  /** Returns the failure for what a call threw. */
  public static Failure of(Throwable thrown) {
    // Libraries, and mappings that fail, wrap a lack of memory in exceptions of their own.
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return new Failure(
            "MemoryError",
            ("Sextant is out of memory, with a limit of "
                    + (Runtime.getRuntime().maxMemory() >> 20))
                + (" MB (" + cause.getMessage() + "). Ask for fewer hits, or raise the limit")
                + " before the first call, as in SEXTANT_JAVA_OPTS=-Xmx32g");
      }
    }
    Throwable fault =
        thrown instanceof UncheckedIOException e ? Objects.requireNonNull(e.getCause()) : thrown;
    String message = reword(String.valueOf(fault.getMessage()));
    return switch (fault) {
      case MetricViolationException e when e.scanCures() ->
          new Failure(
              "ValueError",
              e.problem()
                  + "\nTo search exactly with this distance all the same, use plan='scan'.");
      case InputException e when e.problem().startsWith("no such file") ->
          new Failure("FileNotFoundError", message);
      case InputException e when e.problem().endsWith("check its permissions") ->
          new Failure("PermissionError", message);
      case IllegalArgumentException _, InputException _, ModelException _ ->
          new Failure("ValueError", message);
      case FileSystemException e when "its folder does not exist".equals(e.getReason()) ->
          new Failure("FileNotFoundError", message);
      case FileSystemException e when "permission denied".equals(e.getReason()) ->
          new Failure("PermissionError", message);
      case NoSuchFileException _ -> new Failure("FileNotFoundError", message);
      case AccessDeniedException _ -> new Failure("PermissionError", message);
      case FileAlreadyExistsException _ -> new Failure("FileExistsError", message);
      case IOException _ -> new Failure("OSError", message);
      case StackOverflowError _ -> new Failure("RecursionError", "Sextant is out of stack");
      default -> {
        StackTraceElement[] trace = fault.getStackTrace();
        String place = trace.length > 0 ? " at " + trace[0] : "";
        yield new Failure("RuntimeError", "this is a bug in Sextant: " + fault + place);
      }
    };
  }

  /** Spells the settings in a message as Python's keywords. */
  static String reword(String message) {
    return Setting.reword(
        message.replace("the column's number from 1", "the column's position from 0"),
        (name, rest) -> {
          String keyword = name.equals("as") || name.equals("class") ? name + "_" : name;
          return "`"
              + keyword
              + (rest.startsWith("=") ? "=" + literal(rest.substring(1)) : rest)
              + "`";
        });
  }

  private static String literal(String value) {
    return switch (value) {
      case "true" -> "True";
      case "false" -> "False";
      case "inf" -> "math.inf";
      default -> value.matches("-?[\\d.]+|[A-Z]") ? value : "'" + value + "'";
    };
  }
}
