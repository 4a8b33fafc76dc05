package io.sextant.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The command line only translates and prints. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.sextant.cli");

  @Test
  void packagesFormNoCircle() {
    slices().matching("io.sextant.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void allWorkGoesThroughTheTableLayer() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "io\\.sextant\\.(Index|IndexBuilder|join\\.Joins?|cluster\\.Clustering|(table|io)\\.internal\\..*)")
        .check(CLASSES);
  }
}
