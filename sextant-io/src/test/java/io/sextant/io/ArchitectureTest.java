package io.sextant.io;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.sextant.io.internal.format.Format;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The module is a stack of layers, and imports point down. */
class ArchitectureTest {
  private static final String INTERNAL = "io.sextant.io.internal.";

  /** From the bottom up. Below them lie the public value types, and above them the entry points. */
  private static final List<String> LAYERS = List.of("stream", "record", "tabular", "format");

  private static final DescribedPredicate<JavaClass> VALUE_TYPES =
      belongToAnyOf(
          ColumnBatch.class,
          ColumnType.class,
          Field.class,
          Header.class,
          InputException.class,
          Source.class,
          TableWriter.class);

  private static final DescribedPredicate<JavaClass> ENTRY_POINTS =
      resideInAPackage("io.sextant.io")
          .and(not(VALUE_TYPES.onResultOf(JavaClass::getBaseComponentType)));

  private static final JavaClasses MODULE =
      new ClassFileImporter()
          .importUrl(DataReader.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void importsPointDown() {
    for (int layer = 0; layer + 1 < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAPackage(INTERNAL + LAYERS.get(layer) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              LAYERS.stream()
                  .skip(layer + 1)
                  .map(name -> INTERNAL + name + "..")
                  .toArray(String[]::new))
          .check(MODULE);
    }
    slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(MODULE);
  }

  @Test
  void valueTypesLieBelowTheInternalsAndEntryPointsAbove() {
    noClasses()
        .that(VALUE_TYPES)
        .should()
        .dependOnClassesThat(ENTRY_POINTS.or(resideInAPackage(INTERNAL + ".")))
        .check(MODULE);
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "*..")
        .should()
        .dependOnClassesThat(ENTRY_POINTS)
        .check(MODULE);
  }

  /**
   * Every {@link Format} is loaded at start-up, also in Spark, which lacks most of the libraries.
   */
  @Test
  void aLibraryIsUsedOnlyBehindItsFormat() {
    Map.of("dev.hardwood..", "parquet", "io.jhdf..", "hdf5", "org.dhatim..", "xlsx")
        .forEach((library, format) ->
            noClasses()
                .that(
                    not(resideInAPackage(INTERNAL + "format." + format))
                        .or(JavaClass.Predicates.implement(Format.class)))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(MODULE));
  }

  @Test
  void noStringNamesAFlag() throws IOException {
    assertThat(MODULE).isNotEmpty();
    for (JavaClass type : MODULE) {
      try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
        // A class file holds its strings as plain letters. --long is a flag of zstd.
        assertThat(new String(in.readAllBytes(), ISO_8859_1).replace("--long=", ""))
            .as(type.getName())
            .doesNotContainPattern("--[a-z]{2}");
      }
    }
  }
}
