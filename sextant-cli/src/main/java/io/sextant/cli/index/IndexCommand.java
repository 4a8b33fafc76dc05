package io.sextant.cli.index;

import io.sextant.cli.option.JobCommand;
import io.sextant.io.DataReader;
import io.sextant.io.InputFormat;
import io.sextant.metric.DataType;
import io.sextant.table.IndexSummary;
import io.sextant.table.JobStatistics;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "index",
    description = "Build, change or check a saved index, which search, join and cluster take.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      IndexBuildCommand.class,
      IndexCommand.Add.class,
      IndexCommand.Remove.class,
      IndexCommand.Compact.class,
      IndexCommand.Describe.class,
      IndexCommand.Verify.class
    },
    footer = {
      "%nExamples:",
      "  sextant index build firms.csv --column name --id id --output firms.index",
      "  sextant search firms.index --query 'Acme Ltd' -k 3",
      "  sextant index add firms.index new.csv"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class IndexCommand {
  /** A command on an index that exists. */
  abstract static class OnFolder extends JobCommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The saved index.")
    Path folder;

    OnFolder() {
      super(Operation.INDEX);
    }

    OnFolder(Operation operation) {
      super(operation);
    }
  }

  @Command(
      name = "add",
      description = "Add a file's records: all, or none.",
      footer = {
        "%nExamples:",
        "  sextant index add firms.index new.csv",
        "  sextant index add firms.index new.csv --replace"
      })
  static final class Add extends OnFolder {
    @Parameters(
        index = "1",
        paramLabel = "DATA",
        description = "The records, read as the index's were; - is standard input.")
    Path dataFile;

    Add() {
      super(Operation.INDEX_ADD);
    }

    @Override
    protected JobStatistics run(Sextant sextant) throws IOException {
      return sextant.addToIndex(folder, table(dataFile));
    }
  }

  @Command(
      name = "remove",
      description = "Remove records by id: all, or none.",
      footer = {
        "%nExamples:",
        "  sextant index remove firms.index 007 008",
        "  sextant index remove firms.index --ids closed.txt"
      })
  static final class Remove extends OnFolder {
    @Parameters(
        index = "1..*",
        paramLabel = "ID",
        description = "The ids, as results show them. A lone - reads them from standard input.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--ids", paramLabel = "FILE", description = "A file with an id on each line.")
    @Nullable Path idFile;

    @Override
    protected Stream<Path> inputs() {
      return Stream.concat(super.inputs(), Stream.ofNullable(idFile));
    }

    @Override
    protected JobStatistics run(Sextant sextant) throws IOException {
      if (idFile == null && ids.equals(List.of("-"))) {
        idFile = Path.of(ids.removeFirst());
      }
      UsageException.check(
          idFile != null || !ids.isEmpty(), "give the ids to remove, or --ids FILE");
      if (idFile != null) {
        DataReader lines =
            new DataReader().format(InputFormat.LINES).expecting(List.of(DataType.TEXT));
        ids.addAll(lines.read(source(idFile)).as(DataType.TEXT).objects());
        interruption.check();
      }
      return sextant.removeFromIndex(folder, ids);
    }
  }

  @Command(
      name = "compact",
      description = "Merge the segments, drop removed records, and fit the filter anew.",
      footer = {"%nExample:", "  sextant index compact firms.index"})
  static final class Compact extends OnFolder {

    @Override
    protected JobStatistics run(Sextant sextant) throws IOException {
      return sextant.compactIndex(folder);
    }
  }

  @Command(
      name = "info",
      description = "Say what an index holds, and whether compacting would help.",
      footer = {"%nExample:", "  sextant index info firms.index"})
  static final class Describe extends OnFolder {

    @Override
    protected JobStatistics run(Sextant sextant) throws IOException {
      IndexSummary summary = sextant.describeIndex(folder, false);
      print(IndexText.of(summary));
      return summary.statistics();
    }
  }

  @Command(
      name = "verify",
      description = "Check every byte of an index.",
      footer = {"%nExample:", "  sextant index verify firms.index"})
  static final class Verify extends OnFolder {

    @Override
    protected JobStatistics run(Sextant sextant) throws IOException {
      IndexSummary summary = sextant.describeIndex(folder, true);
      print(
          folder + " is sound, and holds " + IndexSummary.records(summary.info().objects()) + "\n");
      return summary.statistics();
    }
  }
}
