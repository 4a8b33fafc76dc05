package io.sextant.io;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Input that cannot be read. The message names the file, the line where there is one, and the fix.
 * It names a setting in backticks, as in {@code `column`} or {@code `header=false`}, which a front
 * end may put in its own words.
 */
public final class InputException extends IOException {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final @Nullable String unmatchedSetting;

  /** Creates the exception for a place such as {@code a.csv, line 3}. */
  public InputException(String place, String problem) {
    this(place + ": " + problem, problem, null);
  }

  private InputException(String message, String problem, @Nullable String unmatchedSetting) {
    super(message);
    this.problem = problem;
    this.unmatchedSetting = unmatchedSetting;
  }

  /** Returns the message less its place. */
  public String problem() {
    return problem;
  }

  /** Returns the exception for the same place, with its problem in other words. */
  public InputException withProblem(String other) {
    String message = String.valueOf(getMessage());
    return new InputException(
        message.substring(0, message.length() - problem.length()) + other, other, unmatchedSetting);
  }

  /** Returns a copy which says that {@code setting} named a column or sheet that the file lacks. */
  public InputException lackingColumnOf(String setting) {
    return new InputException(String.valueOf(getMessage()), problem, setting);
  }

  /** Returns the setting, such as {@code `column`}, that named something which the file lacks. */
  public Optional<String> unmatchedSetting() {
    return Optional.ofNullable(unmatchedSetting);
  }
}
