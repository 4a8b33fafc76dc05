package io.sextant.io.internal.stream;

import io.sextant.io.InputException;
import io.sextant.io.Source;
import java.io.EOFException;
import java.io.IOException;

/** Words the errors that several formats share. */
public final class InputErrors {
  public static final String CUT_SHORT = "the file is cut short; copy or save it again";

  private static final int EXCERPT_LENGTH = 40;
  private static final int REASON_LENGTH = 200;

  private InputErrors() {}

  /** Line 0 stands for a format that has no lines. */
  public static InputException atLine(String file, long line, String problem) {
    return new InputException(line > 0 ? file + ", line " + line : file, problem);
  }

  /** Returns the exception for a row, from 0, of a format that has no lines. */
  public static InputException atRow(String file, long row, String problem) {
    return new InputException(place(file, row), problem);
  }

  /** Puts whatever stopped the reading of {@code source} in a user's words. */
  public static InputException reading(Source source, IOException fault) {
    if (fault instanceof InputException known) {
      return known;
    }
    String refusal = Compression.explainRefusal(fault);
    if (refusal != null) {
      return new InputException(source.name(), refusal);
    }
    boolean cutShort = fault instanceof EOFException || fault.getCause() instanceof EOFException;
    return new InputException(
        source.name(),
        cutShort ? CUT_SHORT : "the file is damaged or unreadable: " + fault.getMessage());
  }

  /** Words the unchecked exception with which a format's library met a file. */
  public static InputException damaged(String place, String format, RuntimeException fault) {
    return new InputException(
        place,
        ("the file is damaged, or is not " + format + " that Sextant can read (" + reason(fault))
            + "); copy or save it again");
  }

  /** Returns what a library said at the root of a failure, on one line. */
  public static String reason(Throwable fault) {
    Throwable cause = fault.getCause();
    if (cause != null && cause.getMessage() != null) {
      return reason(cause);
    }
    String said = String.valueOf(fault.getMessage()).replaceAll("\\p{Cc}", "?");
    return fault.getMessage() == null || fault instanceof NullPointerException
        ? "its parts do not fit together"
        : said.substring(0, Math.min(said.length(), REASON_LENGTH));
  }

  /** Names a row of a format that has no lines. */
  public static String place(String file, long row) {
    return file + ", row " + row;
  }

  /** Quotes a user's text for a message: short, on one line, and harmless to a terminal. */
  public static String quote(String text) {
    String excerpt =
        text.length() > EXCERPT_LENGTH ? text.substring(0, EXCERPT_LENGTH) + "..." : text;
    return "'" + excerpt.replace("\t", "\\t").replaceAll("\\p{Cc}", "?") + "'";
  }
}
