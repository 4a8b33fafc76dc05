package io.sextant.cli.option;

import io.sextant.io.Original;
import io.sextant.io.OutputFormat;
import io.sextant.table.JobStatistics;
import io.sextant.table.Outputs;
import io.sextant.table.Result;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that writes results to a file or to standard output. */
public abstract class ResultCommand extends JobCommand {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      order = LAST,
      description = "Write to FILE, whole or not at all. Default: standard output.")
  protected @Nullable Path output;

  protected ResultCommand(Operation operation) {
    super(operation);
  }

  /** Returns the file of the results, or null for standard output. */
  protected @Nullable Path outputFile() {
    return output == null || OutputFiles.isStandard(output) ? null : output;
  }

  protected OutputFormat format() {
    return Outputs.format(options.operation(), spec, output);
  }

  @Override
  protected void prepare() throws IOException {
    if (!copies()) {
      checkTerminal(format().isBinary(), format() + " is not for a terminal");
    }
    files.add("--output", outputFile());
  }

  /** Says whether the output is a copy of an input, whose format is checked once it is known. */
  protected boolean copies() {
    return false;
  }

  /** Returns the stream for a copy of {@code original}, or throws if it may not go there. */
  protected OutputStream openCopy(Original original) {
    Outputs.checkCopy(original, spec, output);
    checkTerminal(original.format().isBinary(), Outputs.copyRule(original, spec));
    return results();
  }

  protected void checkTerminal(boolean binary, String problem) {
    UsageException.check(
        !binary || outputFile() != null || !streams.outIsTerminal(),
        problem + "; name a file with --output");
  }

  protected OutputStream results() {
    return outputFile() == null ? standardOutput() : files.stream("--output");
  }

  protected JobStatistics write(Result result) throws IOException {
    result.write(results(), format());
    return result.statistics();
  }
}
