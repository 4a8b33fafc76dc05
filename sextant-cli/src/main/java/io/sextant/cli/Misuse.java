package io.sextant.cli;

import io.sextant.internal.metric.edit.Typos;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words the parser's refusals, with a guess at what was meant. */
final class Misuse {
  private Misuse() {}

  static WrongCall of(ParameterException fault) {
    CommandSpec command = fault.getCommandLine().getCommandSpec();
    // A mistyped option also shows as a missing or a surplus argument, so it is looked for first.
    List<String> unmatched =
        fault instanceof UnmatchedArgumentException e
            ? e.getUnmatched()
            : fault.getCommandLine().getUnmatchedArguments();
    String first = unmatched.isEmpty() ? "" : unmatched.getFirst();
    String seeHelp = "see '" + command.qualifiedName() + " --help'";
    if (first.length() > 1 && first.startsWith("-")) {
      String name = first.split("=", 2)[0];
      String cure = Typos.guess(name, optionsOf(command)).orElse(seeHelp);
      return new WrongCall("there is no option '" + name + "' here; " + cure);
    } else if (!command.subcommands().isEmpty() && fault.getArgSpec() == null) {
      return noCommand(command, first);
    } else if (fault.getArgSpec() != null
        && fault.getArgSpec().completionCandidates() != null
        && fault.getValue() != null) {
      String taker =
          fault.getArgSpec() instanceof OptionSpec option ? option.longestName() : command.name();
      return noChoice(taker, fault.getValue(), fault.getArgSpec().completionCandidates());
    }
    return new WrongCall(fault.getMessage() + "; " + seeHelp);
  }

  static WrongCall noCommand(CommandSpec parent, String typed) {
    return new WrongCall(
        (typed.isEmpty()
                ? parent.name() + " needs a command"
                : "there is no command '" + typed + "'")
            + "; "
            + Typos.cure(typed, parent.subcommands().keySet()));
  }

  static WrongCall noChoice(String option, String typed, Iterable<String> choices) {
    return new WrongCall(option + " does not take '" + typed + "'; " + Typos.cure(typed, choices));
  }

  /** Returns every spelling of the options that the help shows. */
  static List<String> optionsOf(CommandSpec command) {
    return command.options().stream()
        .filter(option -> !option.hidden())
        .<String>mapMulti((option, names) -> {
          List.of(option.names()).forEach(names);
          if (option.negatable()) {
            names.accept("--no-" + option.longestName().substring(2));
          }
        })
        .toList();
  }
}
