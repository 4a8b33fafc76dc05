package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The tar.gz, unpacked elsewhere: read-only, under a name with a blank, and behind two links. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
  private static final String SEARCH =
      "printf 'caf\\303\\251' | sextant search - --query cafe -k 1";
  private static final Run FOUND =
      new Run(0, "query_id\tmatch_id\trank\tdistance\tquery\tmatch\n0\t0\t1\t1\tcafe\tcafé\n", "");

  @TempDir Path folder;

  @Test
  void itHoldsOneFolderWithAllThatAUserNeeds() throws IOException {
    assertThat(names(Installation.HOME.getParent()))
        .containsExactly("sextant-" + Installation.VERSION);
    assertThat(names(Installation.HOME))
        .containsExactly(
            "CHANGELOG.md",
            "CONTRIBUTING.md",
            "LICENSE",
            "README.md",
            "THIRD-PARTY.md",
            "bin",
            "completion",
            "docs",
            "lib",
            "samples");
    assertThat(Files.readString(Installation.HOME.resolve("bin/sextant.cmd")))
        .startsWith("@echo off\r\n")
        .doesNotContainPattern("[^\r]\n");
    assertThat(Installation.HOME.resolve("completion/_sextant"))
        .hasContent(Run.of("", "completion", "zsh").out());
    assertThat(Installation.HOME.resolve("completion/sextant.bash"))
        .hasContent(Run.of("", "completion", "bash").out());
  }

  @Test
  void theNoticesNameEveryLibrary() throws IOException {
    assertThat(Files.readString(Installation.HOME.resolve("THIRD-PARTY.md")))
        .contains(
            names(Installation.HOME.resolve("lib")).stream()
                .filter(name -> name.endsWith(".jar") && !name.startsWith("sextant"))
                .map(name -> "`" + name.replaceFirst("-\\d.*", "") + "`")
                .toList());
  }

  @Test
  void itStartsFromAPrivateCacheThatIsMadeOnce() throws IOException {
    assertThat(shell("sextant --version"))
        .isEqualTo(new Run(0, "sextant " + Installation.VERSION + "\n", ""));
    Path cache = Installation.CACHE.resolve("sextant");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
        .isEqualTo("rwx------");
    List<String> made = names(cache);
    assertThat(made).hasSize(1);
    assertThat(shell("export SEXTANT_JAVA_OPTS=-Xlog:class+load:file=loaded; " + SEARCH))
        .isEqualTo(FOUND);
    assertThat(Files.readString(folder.resolve("loaded")))
        .contains(
            " picocli.CommandLine source: shared objects file",
            " io.sextant.Index source: shared objects file");
    assertThat(names(cache)).isEqualTo(made);
  }

  @Test
  void itRunsWithNoCompilerAndNoPlaceForACache() {
    String jre =
        """
        mkdir -p jre/bin && cp "$JAVA_HOME/release" jre
        printf '#!/bin/sh\\ntouch used; exec "%s/bin/java" "$@"' "$JAVA_HOME" >jre/bin/java
        chmod +x jre/bin/java
        export JAVA_HOME=$PWD/jre XDG_CACHE_HOME=$PWD/jre/release LC_ALL=C
        """;
    assertThat(shell(jre + SEARCH)).isEqualTo(FOUND);
    assertThat(folder.resolve("used")).exists();
  }

  @Test
  void aFailedCacheIsNotTriedAgain() throws IOException {
    Run run =
        shell(
            """
            mkdir -p jdk/bin && cp "$JAVA_HOME/release" jdk
            printf '#!/bin/sh\\necho "$*" >>calls; exit 7' >jdk/bin/java && chmod +x jdk/bin/java
            export JAVA_HOME=$PWD/jdk XDG_CACHE_HOME=$PWD/cache
            sextant first || true
            %s
            rm calls
            sextant second
            """
                .formatted(Installation.AWAIT_CACHE));
    assertThat(run).isEqualTo(new Run(7, "", ""));
    assertThat(Files.readAllLines(folder.resolve("calls")))
        .singleElement()
        .asString()
        .doesNotContain("AOTCache");
  }

  @Test
  void theInstructionsInstallIt() throws IOException {
    Files.copy(Installation.ARCHIVE, folder.resolve(Installation.ARCHIVE.getFileName()));
    String ownHome = "export HOME=$PWD PATH=$PWD/.local/bin:$PATH SEXTANT_NO_CACHE=1\n";
    Run run = shell(ownHome + block("install.md", "sh"));
    assertThat(run.out()).as(run.err()).contains("relieve");
    assertThat(folder.resolve(".local/bin/sextant")).isExecutable();
  }

  /** Returns a page's blocks of one language, joined. */
  private static String block(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Installation.HOME.resolve("docs").resolve(page)))
        .results()
        .map(block -> block.group(1))
        .reduce(String::concat)
        .orElseThrow();
  }

  private Run shell(String lines) {
    return Installation.shell(folder, lines);
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
