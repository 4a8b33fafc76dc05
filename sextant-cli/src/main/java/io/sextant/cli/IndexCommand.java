package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.DataReader;
import io.sextant.io.IndexFolder;
import io.sextant.io.InputFormat;
import io.sextant.io.SavedIndex;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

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
@SuppressWarnings("NullAway.Init") // picocli sets the parents and the required parameters.
final class IndexCommand {
  @ParentCommand Main main;

  /** A command on an index that exists. */
  abstract static class OnFolder extends IndexJob {
    @Parameters(index = "0", paramLabel = "DIR", description = "The saved index.")
    Path folder;

    int run(MatchOptions match, Job.Work work, @Nullable Path other) throws IOException {
      job.saved.follow(folder, match);
      return job.run(streams(), work, folder, other);
    }

    int run(Job.Work work) throws IOException {
      return run(new MatchOptions(), work, null);
    }

    IndexFolder writer() {
      return new IndexFolder(folder, job.saved::builder);
    }

    void print(String text) throws IOException {
      job.out.results().write(text.getBytes(UTF_8));
    }
  }

  @Command(
      name = "add",
      description = "Add a file's records: all, or none.",
      sortOptions = false,
      footer = {"%nExample:", "  sextant index add firms.index new.csv"})
  static final class Add extends OnFolder {
    @Parameters(
        index = "1",
        paramLabel = "DATA",
        description = "The records, read as the index's were; - is standard input.")
    Path dataFile;

    @Option(names = "--ignore-case", hidden = true)
    boolean ignoreCase;

    @Mixin InputOptions input = job.input;

    @Override
    public Integer call() throws IOException {
      MatchOptions match = new MatchOptions();
      match.ignoreCase = ignoreCase;
      return run(match, this::add, dataFile);
    }

    private void add() throws IOException {
      report("added", writer().add(source(dataFile), job.reader), folder);
    }
  }

  @Command(
      name = "remove",
      description = "Remove records by id: all, or none.",
      sortOptions = false,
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
    public Integer call() throws IOException {
      if (idFile == null && ids.equals(List.of("-"))) {
        idFile = Path.of(ids.removeFirst());
      }
      WrongCall.check(idFile != null || !ids.isEmpty(), "give the ids to remove, or --ids FILE");
      return run(new MatchOptions(), this::remove, idFile);
    }

    private void remove() throws IOException {
      if (idFile != null) {
        DataReader lines =
            new DataReader().format(InputFormat.LINES).expecting(List.of(DataType.TEXT));
        ids.addAll(lines.read(job.source(idFile)).as(DataType.TEXT).objects());
      }
      report("removed", writer().remove(ids), folder);
    }
  }

  @Command(
      name = "compact",
      description = "Merge the segments, drop removed records, and fit the filter anew.",
      sortOptions = false,
      footer = {"%nExample:", "  sextant index compact firms.index"})
  static final class Compact extends OnFolder {
    @Override
    public Integer call() throws IOException {
      return run(() -> report("compacted", writer().compact(), folder));
    }
  }

  @Command(
      name = "info",
      description = "Say what an index holds, and whether compacting would help.",
      sortOptions = false,
      footer = {"%nExample:", "  sextant index info firms.index"})
  static final class Describe extends OnFolder {
    @Override
    public Integer call() throws IOException {
      return run(() -> {
        SavedIndex<?> saved = job.saved.open(folder);
        print(IndexSummary.of(saved.settings(), saved.index().info()));
      });
    }
  }

  @Command(
      name = "verify",
      description = "Check every byte of an index.",
      sortOptions = false,
      footer = {"%nExample:", "  sextant index verify firms.index"})
  static final class Verify extends OnFolder {
    @Override
    public Integer call() throws IOException {
      return run(() -> {
        SavedIndex<?> saved = job.saved.open(folder);
        saved.index().verify();
        print(folder + " is sound, and holds " + IndexSummary.records(saved.size()) + "\n");
      });
    }
  }
}
