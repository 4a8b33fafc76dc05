package io.sextant.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Only the job parses flags, and the internal packages are layered. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.sextant.spark");

  @Test
  void internalPackagesFormNoCircle() {
    slices().matching("io.sextant.spark.internal.(*)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void nothingInternalUsesAnEntryPoint() {
    noClasses()
        .that()
        .resideInAPackage("..internal..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(SparkJoin.class, SparkJob.class)
        .check(CLASSES);
  }

  /** The API uses the command line's module only to compile a metric from a Java file. */
  @Test
  void onlyTheJobKnowsOptions() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.job")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "picocli..", "io.sextant.cli", "io.sextant.cli.option", "io.sextant.cli.terminal")
        .check(CLASSES);
  }
}
