package io.sextant.cli.option;

import io.sextant.cli.report.Page;
import io.sextant.table.JobStatistics;
import io.sextant.table.Result;
import io.sextant.table.spec.Operation;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that can also draw its results. */
public abstract class ReportCommand extends ResultCommand {
  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      order = LAST + 3,
      description = "Also write one self-contained page with plots.")
  @Nullable Path reportFile;

  /** Draws a page. */
  protected interface Report {
    Page draw() throws IOException;
  }

  protected ReportCommand(Operation operation) {
    super(operation);
  }

  @Override
  protected void prepare() throws IOException {
    files.add("--report", reportFile);
    super.prepare();
  }

  /** Writes any report first, so that {@code | head} on the results spares it, and then those. */
  protected JobStatistics write(Report report, Result result) throws IOException {
    writeReport(report, result.statistics());
    return write(result);
  }

  protected void writeReport(Report report, JobStatistics statistics) throws IOException {
    files.write(
        "--report",
        out -> {
          report.draw().writeTo(out);
          statistics.lap("report_seconds");
        });
  }
}
