package io.sextant.cli;

import io.sextant.cli.embed.CompareEmbeddingsCommand;
import io.sextant.cli.search.ComparePivotsCommand;
import picocli.CommandLine.Command;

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
final class CompareCommand {}
