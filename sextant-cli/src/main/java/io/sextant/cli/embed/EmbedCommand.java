package io.sextant.cli.embed;

import io.sextant.cli.option.ReportCommand;
import io.sextant.table.EmbedResult;
import io.sextant.table.JobStatistics;
import io.sextant.table.Result;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "embed",
    description = "Give each object coordinates.",
    customSynopsis = {
      "sextant embed DATA [--method M] [--dimensions K] [OPTIONS]",
      "       sextant embed NEW --model FILE [OPTIONS]"
    },
    footer = {
      "%nExamples:",
      "  sextant embed words.txt --method fastmap --dimensions 8 --save-model w.model",
      "  sextant embed new-words.txt --model w.model -o new.npy",
      "  sextant embed distances.csv --metric precomputed --report map.html"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class EmbedCommand extends ReportCommand {
  @Parameters(index = "0", paramLabel = "DATA", description = "The objects; - is standard input.")
  Path dataFile;

  @Option(names = "--save-model", paramLabel = "FILE", description = "Keep the mapping in FILE.")
  @Nullable Path saveModel;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Apply a saved mapping, with the metric and columns that it was made with.")
  @Nullable Path model;

  public EmbedCommand() {
    super(Operation.EMBED);
  }

  @Override
  protected Stream<Path> inputs() {
    return Stream.concat(super.inputs(), Stream.ofNullable(model));
  }

  @Override
  protected void prepare() throws IOException {
    UsageException.check(
        model == null || saveModel == null, "give --model or --save-model, not both");
    files.add("--save-model", saveModel);
    super.prepare();
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    EmbedResult<?> embedded =
        model == null ? sextant.embed(table(dataFile)) : sextant.embed(table(dataFile), model);
    Result rows = embedded.rows();
    writeReport(() -> EmbedReport.of(embedded), rows.statistics());
    files.write("--save-model", embedded::saveModel);
    return write(rows);
  }
}
