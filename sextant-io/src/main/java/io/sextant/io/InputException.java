package io.sextant.io;

import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Input that cannot be read. The message names the file, the line where there is one, and the cure.
 * A cure names a command-line option; {@link DataReader} has a method for each.
 */
public final class InputException extends IOException {
  private static final long serialVersionUID = 1;
  private static final int EXCERPT_LENGTH = 40;
  private static final int REASON_LENGTH = 200;

  private final String problem;
  private @Nullable String missingColumnOption;

  /** Creates the exception for a place such as {@code a.csv, line 3}. */
  InputException(String place, String problem) {
    super(place + ": " + problem);
    this.problem = problem;
  }

  /** Returns the message less its place. */
  String problem() {
    return problem;
  }

  /** Line 0 stands for a format that has no lines. */
  static InputException atLine(String file, long line, String problem) {
    return new InputException(line > 0 ? file + ", line " + line : file, problem);
  }

  /** Puts whatever stopped the reading of {@code source} in a user's words. */
  static InputException reading(Source source, IOException fault) {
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
        cutShort
            ? DataReader.CUT_SHORT
            : "the file is damaged or unreadable: " + fault.getMessage());
  }

  /** Words the unchecked exception with which a format's library met a file. */
  static InputException damaged(String place, String format, RuntimeException fault) {
    return new InputException(
        place,
        ("the file is damaged, or is not " + format + " that Sextant can read (" + reason(fault))
            + "); copy or save it again");
  }

  /** Returns what a library said at the root of a failure, on one line. */
  static String reason(Throwable fault) {
    Throwable cause = fault.getCause();
    if (cause != null && cause.getMessage() != null) {
      return reason(cause);
    }
    String said = String.valueOf(fault.getMessage()).replaceAll("\\p{Cc}", "?");
    return fault.getMessage() == null || fault instanceof NullPointerException
        ? "its parts do not fit together"
        : said.substring(0, Math.min(said.length(), REASON_LENGTH));
  }

  InputException lackingColumnOf(String option) {
    missingColumnOption = option;
    return this;
  }

  /** Returns the option, such as {@code --column}, that named a column which the header lacks. */
  public @Nullable String missingColumnOption() {
    return missingColumnOption;
  }

  /** Quotes a user's text for a message: short, on one line, and harmless to a terminal. */
  static String quote(String text) {
    String excerpt =
        text.length() > EXCERPT_LENGTH ? text.substring(0, EXCERPT_LENGTH) + "..." : text;
    return "'" + excerpt.replace("\t", "\\t").replaceAll("\\p{Cc}", "?") + "'";
  }
}
