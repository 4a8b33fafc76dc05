package io.sextant.python;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The Java side of the Python package only translates. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.sextant.python");

  @Test
  void packagesFormNoCircle() {
    slices().matching("io.sextant.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  /** Frames are read as one more format, so the readers' internals are allowed. */
  @Test
  void itUsesNeitherTheEnginesInternalsNorTheCommandLine() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.sextant.internal..", "io.sextant.cli..", "picocli..")
        .check(CLASSES);
  }
}
