package io.sextant.cli;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words the settings that a message names as the command line's options. */
final class Flags {
  private static final Pattern SETTING = Pattern.compile("`([a-z_]+)(\\(\\)|=[^`]*)?`");

  private Flags() {}

  static String reword(String message) {
    return SETTING.matcher(message).replaceAll(named -> Matcher.quoteReplacement(word(named)));
  }

  private static String word(MatchResult named) {
    String name = named.group(1).replace('_', '-');
    return switch (named.group(2)) {
      case null -> "--" + name;
      case "()" -> "'sextant " + name + "'";
      case "=true" -> "--" + name;
      case "=false" -> "--no-" + name;
      case String value -> "--" + name + " " + value.substring(1);
    };
  }
}
