package io.sextant.cli.option;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.sextant.cli.terminal.Screen;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command for the user to paste into a POSIX shell. */
public final class ShellLine {
  private ShellLine() {}

  /** Returns the words of the options that the running command was given, less some. */
  public static List<String> givenOptions(CommandSpec command, Set<String> leftOut) {
    List<String> words = new ArrayList<>();
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptionsSet()) {
      String name = option.longestName();
      if (leftOut.contains(name)) {
        continue;
      }
      if (option.typeInfo().isBoolean()) {
        boolean negated = option.negatable() && Boolean.FALSE.equals(option.getValue());
        words.add(negated ? "--no-" + name.substring(2) : name);
      } else {
        for (String value : option.originalStringValues()) {
          words.addAll(value.startsWith("-") ? List.of(name + "=" + value) : List.of(name, value));
        }
      }
    }
    return words;
  }

  public static String of(List<String> words) {
    return words.stream().map(ShellLine::quote).collect(joining(" "));
  }

  private static String quote(String word) {
    if (word.matches("[\\p{L}\\p{N}_.,:/+-][\\p{L}\\p{N}_.,:/=+-]*")) {
      return word;
    }
    return Screen.safe(word).equals(word)
        ? "'" + word.replace("'", "'\\''") + "'"
        : "$'" + HexFormat.of().withPrefix("\\x").formatHex(word.getBytes(UTF_8)) + "'";
  }
}
