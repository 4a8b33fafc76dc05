package io.sextant.table;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The settings lie below what reads them, and nothing here knows a front end. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.sextant.table");

  @Test
  void packagesFormNoCircle() {
    slices().matching("io.sextant.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theSettingsNeedNothingAboveThem() {
    noClasses()
        .that()
        .resideInAPackage("..spec")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.sextant.table", "io.sextant.table.internal")
        .check(CLASSES);
  }

  @Test
  void noMessageNamesAFlag() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file))
            .as(file.toString())
            .doesNotContainPattern("[\" ]--[a-z]");
      }
    }
  }
}
