package io.sextant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/recipes.md on made-up files of the real ones' shape. */
class RecipesTest {
  private static final Map<String, String> FILES =
      Map.of(
          "dblp.csv",
          "id,title,venue,year\n0,Joins on Strings,A,1999\n1,Trees for Metrics,B,2001\n",
          "acm.csv",
          "id,title,venue,year\n7,JOINS ON STRINGS.,C,1999\n8,Trees for Metrics,D,2002\n",
          "abt.csv",
          "id,name,price\n0,Sony Turntable - PSLX350H,9\n1,Bose Speaker - AM53BK,8\n",
          "buy.csv",
          "id,name,price\n5,Linksys Router,7\n6,Sony PS-LX350H Belt-Drive Turntable,9\n",
          "matches.csv",
          "dblp_id,acm_id\n0,7\n1,8\n",
          "receptors.tsv",
          "id\tcdr3\tv\tepitope\na\tCASSF\tV1\tGIL\nb\tCASSY\tV1\tNLV\nc\tCASSF\tV2\tGIL\n",
          "hashes.csv",
          "id,phash\na,00000000000000ff\nb,00000000000000f0\nc,ffff000000000000\n",
          "molecules.fps",
          "#FPS1\n#num_bits=16\n3f00\tA\nff00\tB\nfc00\tC\n00ff\tD\n",
          "cities.csv",
          "id,lat,lon,name,cc\n0,50,8,Here,DE\n1,50.005,8,Near,DE\n2,51,8,Far,DE\n");

  @TempDir Path folder;

  @Test
  void everyRecipeRuns() throws IOException {
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Files.write(folder.resolve("embeddings.npy"), embeddings());
    Files.writeString(folder.resolve("primers.fasta"), ">806R\nGGACTACNVGGGTWTCTAAT\n");
    Files.writeString(folder.resolve("reads.fasta"), ">a\nCCATTAGATACCCTGGTAGTCCAC\n>b\nACGT\n");
    Files.writeString(
        folder.resolve("people.csv"),
        """
        unique_id,first_name,surname,dob,city,email
        a,Ada,Quill,1971-06-24,,ada@example.org
        b,Ada,Quil,1971-06-24,Hull,
        c,Tom,Birch,2003-11-09,York,tb77@mail.test
        """);
    String page = Files.readString(Run.ROOT.resolve("docs/recipes.md"));
    StringBuilder printed = new StringBuilder();
    for (String line : page.replaceAll("\\\\\\R", "").lines().toList()) {
      if (line.startsWith("./sextant ")) {
        Object[] args =
            Arrays.stream(line.split(" +"))
                .skip(1)
                .map(word -> word.matches("\\w+\\.[a-z]+") ? folder.resolve(word) : word)
                .toArray();
        Run run = Run.of("", args);
        assertThat(run.status()).as(line + "\n" + run.err()).isZero();
        printed.append(run.out());
      }
    }
    assertThat(printed).hasToString("1\n");
    assertThat(Files.readAllLines(folder.resolve("products.csv")))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("0,6,");
    assertThat(column("neighbours.tsv", "right_epitope")).containsExactly("NLV");
    assertThat(column("groups.tsv", "representative")).containsExactly("a", "a", "c");
    assertThat(folder.resolve("distinct.csv"))
        .hasContent("id,phash\na,00000000000000ff\nc,ffff000000000000\n");
    assertThat(column("alike.tsv", "representative")).containsExactly("0", "0", "2");
    assertThat(column("clusters.tsv", "representative")).containsExactly("B", "B", "B", "D");
    assertThat(column("found.tsv", "strand")).containsExactly("-");
    assertThat(column("same_person.tsv", "right_id")).containsExactly("b");
    assertThat(Files.readAllLines(folder.resolve("persons.csv"))).hasSize(3);
    assertThat(column("close.tsv", "right_name")).containsExactly("Near");
  }

  /** Three vectors, of which the first two point almost the same way. */
  private static byte[] embeddings() {
    String about = "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 2), }";
    return "\223NUMPY\1\0v\0%-117s\n\7\0\7\1\0\7".formatted(about).getBytes(ISO_8859_1);
  }

  private List<String> column(String file, String name) throws IOException {
    return new Run(0, Files.readString(folder.resolve(file)), "").column(name);
  }
}
