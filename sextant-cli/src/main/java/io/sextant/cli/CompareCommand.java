package io.sextant.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "compare",
    description = "Compare methods on your own data.",
    synopsisSubcommandLabel = "WHAT",
    subcommands = {ComparePivotsCommand.class, CompareEmbeddingsCommand.class},
    footer = {
      "%nExamples:",
      "  sextant compare pivots words.txt -r 2",
      "  sextant compare embeddings words.txt --dimensions 2,4"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent.
final class CompareCommand {
  @ParentCommand Main main;
}
