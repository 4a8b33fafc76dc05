package io.sextant.cli;

import io.sextant.cli.option.ParseErrors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Unlike picocli's own, this reaches a command of two words. */
@Command(
    name = "help",
    description = "Show a command's options and examples.",
    footer = {"%nExamples:", "  sextant help join", "  sextant help index build"})
@SuppressWarnings("NullAway.Init") // picocli sets the parent.
final class HelpCommand implements Runnable {
  @ParentCommand Main main;

  @Parameters(paramLabel = "COMMAND", description = "The command, in one word or two.")
  String[] words = {};

  @Override
  public void run() {
    CommandLine command = main.allCommands();
    for (String word : words) {
      if (command.getSubcommands().containsKey(word)) {
        command = command.getSubcommands().get(word);
      } else if (!command.getSubcommands().isEmpty()) {
        throw ParseErrors.noCommand(command.getCommandSpec(), word);
      }
    }
    command.usage(command.getOut());
  }
}
