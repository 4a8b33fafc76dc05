package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both strands, and ambiguity codes. */
class ReadsTest {
  private static final String INFIX = " --metric infix-levenshtein";

  @TempDir Path folder;
  private Path reads;
  private Path tags;

  @BeforeEach
  void write() throws IOException {
    reads =
        file(
            "reads.fasta",
            """
            >plus
            TTTAACCGGATTT
            >minus
            CCCTCCGGTTCCC
            >both
            AACCGGAGTCCGGTT
            >near
            GGGTCCGCTTGGG
            >vague
            TTTAACNGGRTTT
            """);
    tags = file("tags.fasta", ">a\nAACCGGAT\n>b\nATCCGGTT\n>c\nAACCGGAA\n>d\nGTGTGTGT\n");
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void eachMatchComesOnceAtItsLesserDistance() {
    String search = "search {} --query AACCGGA --both-strands" + INFIX;
    Run run = Run.line("", search + " -r 1", reads);

    assertThat(run.column("match_id")).containsExactly("plus", "minus", "both", "near");
    assertThat(run.column("distance")).containsExactly("0", "0", "0", "1");
    assertThat(run.column("strand")).containsExactly("+", "-", "+", "-");
    assertThat(Run.line("", search + " -k 2", reads).column("match_id"))
        .containsExactly("plus", "minus");
    assertThat(Run.line("", search + " -k 1 --ties --count", reads).column("count"))
        .containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "levenshtein --plan pivots",
        "levenshtein --plan mvp",
        "damerau --plan overlap",
        "hamming --plan keys",
        "prefix-levenshtein --plan trie",
        "infix-levenshtein --plan seeds",
        "weighted-edit",
        "substitution",
        "jaro-winkler",
        "jaccard:q=3",
        "exact",
        "osa --iupac"
      })
  void anIndexOfOneStrandServesBoth(String metric) {
    Path index = folder.resolve("index");
    Run.line("", "index build {} -o {} --metric " + metric, tags, index);

    Run search = Run.line("", "search {} --query ATCCGGTT -r 0 --both-strands", index);
    assertThat(search.column("match_id")).containsExactly("a", "b");
    assertThat(search.column("strand")).containsExactly("-", "+");
    Run join = Run.line("", "join {} -r 0 --both-strands", index);
    assertThat(join.column("right_id")).containsExactly("b");
    assertThat(join.column("strand")).containsExactly("-");
  }

  @Test
  void anUnmatchedRowHasNoStrand() {
    Run run = Run.line("", "join {} {} -k 1 -r 0 --how left --both-strands" + INFIX, tags, reads);

    assertThat(run.column("strand")).containsExactly("+", "-", "", "");
  }

  @Test
  void groupsTakeBothStrands() {
    assertThat(Run.line("", "cluster {} -r 0 --both-strands", tags).column("representative"))
        .containsExactly("a", "a", "c", "d");
    assertThat(Run.line("", "dedupe {} -r 1 --rule components --both-strands", tags).out())
        .isEqualTo(">a\nAACCGGAT\n>d\nGTGTGTGT\n");
  }

  @Test
  void aQueryWithNeitherTNorUFindsRna() throws IOException {
    Path rna = file("rna.txt", "CGGUU\nCGGTT\nAAAAA\n");

    assertThat(Run.line("", "search {} --query AACCG -r 0 --both-strands", rna).column("match"))
        .containsExactly("CGGUU", "CGGTT");
  }

  @Test
  void readsFindTheirStrandOfAChromosome() throws IOException {
    StringBuilder letters = new StringBuilder();
    new Random(1).ints(70_000, 0, 4).forEach(base -> letters.append("ACGT".charAt(base)));
    StringBuilder pieces = new StringBuilder();
    List<String> strands = new ArrayList<>();
    for (int read = 0; read < 20; read++) {
      StringBuilder piece = new StringBuilder(letters.substring(read * 3000, read * 3000 + 80));
      strands.add(read % 3 == 0 ? "-" : "+");
      if (read % 3 == 0) {
        piece.reverse();
        for (int i = 0; i < piece.length(); i++) {
          piece.setCharAt(i, "TGCA".charAt("ACGT".indexOf(piece.charAt(i))));
        }
      }
      pieces.append(piece.deleteCharAt(40)).append('\n');
    }
    Run run =
        Run.line(
            "",
            "search {} {} -k 1 --both-strands" + INFIX,
            file("chromosome.fasta", ">one\n" + letters),
            file("pieces.txt", pieces.toString()));

    assertThat(run.column("strand")).isEqualTo(strands);
    assertThat(run.column("distance")).containsOnly("1");
  }

  @Test
  void codesMatchOnEitherSide() {
    String search = "search {} --query AAYCGGA -r 0" + INFIX;

    assertThat(Run.line("", search, reads).column("match_id")).isEmpty();
    assertThat(Run.line("", search + " --iupac", reads).column("match_id"))
        .containsExactly("plus", "both", "vague");
    assertThat(Run.line("", search + " --iupac --both-strands", reads).column("match_id"))
        .containsExactly("plus", "minus", "both", "vague");
  }

  @Test
  void anIndexRemembersItsCodes() {
    Path with = folder.resolve("with");
    Path without = folder.resolve("without");
    Run.line("", "index build {} -o {} --iupac" + INFIX, reads, with);
    Run.line("", "index build {} -o {}" + INFIX, reads, without);
    String search = "search {} --query AAYCGGA -r 0";

    assertThat(Run.line("", search, with).column("match_id")).hasSize(3);
    assertThat(Run.line("", search + " --iupac", with).column("match_id")).hasSize(3);
    assertThat(Run.line("", search + " --iupac", without).err()).contains("made without --iupac");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--both-strands", "--iupac"})
  void otherTextAndOtherMetricsAreRefused(String option) throws IOException {
    Path protein = file("protein.fasta", ">dna\nACGT\n>protein\nMKLV\n");

    assertThat(Run.line("", "search {} --query ACGT -k 1 " + option, protein).err())
        .contains("protein.fasta", "no DNA or RNA", "'L'");
    assertThat(Run.line("", "search {} --query ACXT -k 1 " + option, tags).err())
        .contains("no DNA or RNA", "letter 3 is 'X'");
    assertThat(Run.line("", "join {} -k 1 --metric euclidean " + option, tags).err())
        .contains(option, "euclidean");
    assertThat(Run.line("", "join {} -k 1 --field 1=levenshtein " + option, tags).err())
        .contains(option, "--field");
  }
}
