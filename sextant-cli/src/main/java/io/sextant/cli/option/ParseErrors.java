package io.sextant.cli.option;

import io.sextant.internal.metric.edit.Typos;
import io.sextant.table.spec.UsageException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words the parser's refusals, with a guess at what was meant. */
public final class ParseErrors {
  private ParseErrors() {}

  public static UsageException of(ParameterException fault) {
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
      String advice = Typos.guess(name, optionsOf(command)).orElse(seeHelp);
      return new UsageException("there is no option '" + name + "' here; " + advice);
    } else if (!command.subcommands().isEmpty() && fault.getArgSpec() == null) {
      return noCommand(command, first);
    } else if (fault.getArgSpec() != null
        && fault.getArgSpec().completionCandidates() != null
        && fault.getValue() != null) {
      String advice = Typos.advice(fault.getValue(), fault.getArgSpec().completionCandidates());
      return new UsageException(
          command.name() + " does not take '" + fault.getValue() + "'; " + advice);
    }
    return new UsageException(fault.getMessage() + "; " + seeHelp);
  }

  public static UsageException noCommand(CommandSpec parent, String typed) {
    String problem =
        typed.isEmpty()
            ? parent.name() + " needs a command"
            : "there is no command '" + typed + "'";
    return new UsageException(problem + "; " + Typos.advice(typed, parent.subcommands().keySet()));
  }

  /** Returns every spelling of the options that the help shows. */
  public static List<String> optionsOf(CommandSpec command) {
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
