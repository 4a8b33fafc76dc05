package io.sextant.cli;

import io.sextant.Search;
import io.sextant.cli.Output.Kind;
import io.sextant.cluster.Clusters;
import io.sextant.io.Dataset;
import io.sextant.io.InputFormat;
import io.sextant.io.Original;
import io.sextant.io.OutputFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "dedupe",
    description = "Copy a file, keeping one record of each group.",
    customSynopsis = "sextant dedupe DATA (-r R | --min-similarity S) [-o FILE] [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nThe copy has the input's format and bytes. 'sextant cluster' with the same options shows"
          + " what each removed record matched.",
      "%nExamples:",
      "  sextant dedupe firms.csv --column name --ignore-case -r 2 -o clean.csv",
      "  sextant dedupe reads.fastq.gz -r 1 -o clean.fastq.gz"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class DedupeCommand implements Callable<Integer> {
  @ParentCommand Main main;

  @Parameters(index = "0", paramLabel = "DATA", description = "The records; - is standard input.")
  Path dataFile;

  @Mixin ClusterOptions options = new ClusterOptions();

  private String summary = "";

  @Override
  public Integer call() throws IOException {
    Search search = options.check();
    Job job = options.job;
    job.output.allowing(OutputFormat.NPY, OutputFormat.IVECS);
    int status = job.run(main.streams, () -> dedupe(job, search), dataFile);
    job.note(summary);
    return status;
  }

  private void dedupe(Job job, Search search) throws IOException {
    try (Original original = read(job)) {
      checkOutput(job, original);
      Dataset<?> data = job.noteEmpty(original.dataset(), "will be kept");
      Clusters clusters = options.group(data, search).clusters();
      BitSet removed = new BitSet();
      for (long object = 0; object < clusters.objects(); object++) {
        removed.set(data.recordOf(object), !clusters.isRepresentative(object));
      }
      original.writeWithout(removed, job.out.results());
      job.stats.lap("write_seconds");
      int count = removed.cardinality();
      job.stats.put("removed", count);
      summary =
          "removed "
              + count
              + " of "
              + data.records()
              + (data.records() == 1 ? " record" : " records")
              + ", and kept "
              + (data.records() - count);
    }
  }

  private Original read(Job job) throws IOException {
    try {
      return options.reader().readOriginal(job.source(dataFile));
    } catch (IllegalStateException e) {
      throw new WrongCall("dedupe " + e.getMessage() + "; 'sextant cluster' gives the groups");
    }
  }

  private void checkOutput(Job job, Original original) {
    InputFormat format = original.format();
    String rule = "dedupe keeps the input's format, which is " + format + "; ";
    WrongCall.check(
        job.output.format == null || job.output.format.name().equals(format.name()),
        rule + "leave out --output-format");
    WrongCall.check(
        job.output.file == null || original.suits(job.output.file),
        rule + "give " + job.output.file + " another extension");
    WrongCall.check(
        !format.isBinary() || job.out.wants(Kind.RESULTS) || !main.streams.outIsTerminal(),
        rule + "name a file with --output");
  }
}
