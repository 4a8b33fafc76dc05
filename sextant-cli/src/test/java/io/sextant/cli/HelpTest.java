package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The help, its examples, and what is said of a mistyped name. */
class HelpTest {
  private static final String FIRMS = "id,name,city\n100,Acme Limited,Leeds\n101,Zoe,Cork\n";

  /** Stand-ins for the files that the examples name, beside the samples. */
  private static final Map<String, String> FILES =
      Map.ofEntries(
          Map.entry("new.csv", FIRMS),
          Map.entry("ours.csv", "name\nAcme Limited\nZoe\n"),
          Map.entry("theirs.csv", "firm\nAcme Ltd\n"),
          Map.entry("closed.txt", "021\n"),
          Map.entry("new-words.txt", "recieve\n"),
          Map.entry("hashes.hex", "00ff\n00f0\nff00\n"),
          Map.entry("molecules.fps", "#FPS1\n3f00\tA\nff00\tB\n00ff\tC\n"),
          Map.entry("umis.tsv", "umi\tn\nACGT\t9\nACGA\t1\n"),
          Map.entry("reads.fastq.gz", "@a\nACGT\n+\nIIII\n@b\nACGA\n+\nIIII\n"),
          Map.entry("distances.csv", "0,3,4\n3,0,5\n4,5,0\n"),
          Map.entry("beats.tsv", "1\t0\t1\t2\n2\t3\t1\t0\n1\t0\t2\t2\n2\t4\t1\t1\n"));

  @TempDir Path folder;

  static Stream<String> commands() {
    return withThoseBelow("");
  }

  private static Stream<String> withThoseBelow(String command) {
    String[] parts = help(command).split("(?m)^Commands:$", -1);
    return Stream.concat(
        Stream.of(command),
        Pattern.compile("(?m)^  ([a-z]+)  ")
            .matcher(parts.length > 1 ? parts[1] : "")
            .results()
            .flatMap(name -> withThoseBelow((command + " " + name.group(1)).strip())));
  }

  private static String help(String command) {
    Run run = Run.line("", (command + " --help").strip());
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isZero();
    return run.out();
  }

  @Test
  void theHelpLeadsToEveryCommand() {
    assertThat(commands()).contains("search", "index verify", "compare pivots", "completion");
    assertThat(Run.of("")).isEqualTo(new Run(2, "", help("")));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasExamplesThatRun(String command) throws IOException {
    String help = help(command);
    assertThat(Run.line("", ("help " + command).strip())).isEqualTo(new Run(0, help, ""));
    List<String> examples =
        Pattern.compile("(?m)^  (?:source <\\()?sextant (.*?)(?: 2>/dev/null\\))?$")
            .matcher(help)
            .results()
            .map(example -> example.group(1))
            .toList();
    assertThat(examples).anyMatch(example -> example.startsWith(command));
    String first = examples.getFirst();
    // A line that is too long would be wrapped, and then be no command.
    assertThat(help.substring(help.indexOf("\nExample")).split("\\R\\R", -1)[0].lines().skip(2))
        .hasSameSizeAs(examples);
    if (command.equals("serve")) {
      return; // It never ends, so ServeTest runs it as a process.
    }
    makeFiles();
    if (first.startsWith("index") && !first.startsWith("index build")) {
      run("index build firms.csv --column name --id id -o firms.index");
    }
    examples.forEach(this::run);
  }

  private void makeFiles() throws IOException {
    for (String sample : List.of("words.txt", "firms.csv")) {
      Files.copy(Run.ROOT.resolve("samples").resolve(sample), folder.resolve(sample));
    }
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    run("embed words.txt -o base.npy");
    Files.copy(folder.resolve("base.npy"), folder.resolve("queries.npy"));
  }

  private void run(String example) {
    Run run =
        Run.of(
            "",
            Arrays.stream(example.split(" (?=[^']*('[^']*'[^']*)*$)"))
                .map(word -> word.replace("'", ""))
                .map(
                    word -> word.matches("\\w[\\w-]*(\\.[a-z]\\w*)+") ? folder.resolve(word) : word)
                .toArray());
    assertThat(run.status()).as(example + "\n" + run.err()).isZero();
  }

  @Test
  void aMistypedColumnGetsAGuess() {
    Run.line(FIRMS, "join - -r 1 --id id --column nmae").assertFailed(1, "did you mean name?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          serch x                                     | did you mean search?
          help dedup                                  | did you mean dedupe?
          index biuld x                               | did you mean build?
          index                                       | choose one of build, add,
          frobnicate                                  | choose one of search, join,
          --verison                                   | did you mean --version?
          completion bsah                             | did you mean bash?
          join - --raduis 1                           | did you mean --radius?
          join --raduis=1                             | did you mean --radius?
          join - -r 1 --no-heder                      | did you mean --no-header?
          join - -r 1 --format csv                    | did you mean --input-format or
          join - -r 1 --zzzz                          | see 'sextant join --help'
          join - -r 1 --metric levenstein             | did you mean levenshtein?
          join - -r 1 --metric jaro                   | did you mean jaro-winkler?
          join - -r 1 --metric dtw:widow=1            | did you mean window?
          join - -r 1 --field 1=damreau               | did you mean damerau?
          join - -r 1 --input-format fatsa            | did you mean fasta?
          join - -r 1 --output-format cvs             | did you mean csv?
          join - -r 1 --plan pivot                    | did you mean pivots?
          join - -r 1 --plan embedding                | choose one of auto, scan,
          join - -r 1 --pivot-selection gredy         | did you mean greedy?
          cluster - -r 1 --rule dbscna                | did you mean dbscan?
          embed - --method fastmpa                    | did you mean fastmap?
          embed - --variant orignal                   | did you mean original?
          """)
  void aMistypedNameGetsAGuess(String call, String cure) {
    Run.line("ab\ncd\n", call).assertFailed(2, cure);
  }
}
