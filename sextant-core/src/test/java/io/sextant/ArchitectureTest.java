package io.sextant;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.sextant.internal.metric.edit.Typos;
import io.sextant.metric.Metrics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The library is a stack of layers, and imports point down. */
class ArchitectureTest {
  /** From the top down. A name stands for a public package and the one under {@code internal}. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("distributed"),
          List.of("cluster", "quality"),
          List.of("join"),
          List.of("index"),
          List.of("filter"),
          List.of("embed"),
          List.of("pivot"),
          List.of("search"),
          List.of("metric"),
          List.of("text"),
          List.of("kernel", "algebra", "storage", "run", "cost"));

  private static final long MOST_CLASSES = 22;

  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.sextant");

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(packagesOf(LAYERS)).check(LIBRARY);
  }

  @Test
  void importsPointDown() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packagesOf(LAYERS.subList(layer, LAYERS.size())))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packagesOf(LAYERS.subList(0, layer)))
          .check(LIBRARY);
    }
  }

  @Test
  void packagesFormNoCircle() {
    SliceAssignment packages =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            if (!LIBRARY.contain(type.getName())) {
              return SliceIdentifier.ignore();
            }
            return SliceIdentifier.of(
                type.getPackageName()
                    + (isEntryPoint(type, new HashSet<>()) ? " (entry points)" : ""));
          }

          @Override
          public String getDescription() {
            return "packages";
          }
        };
    slices().assignedFrom(packages).should().beFreeOfCycles().check(LIBRARY);
  }

  /**
   * A public package holds value types, which internals use, and entry points, which use the
   * internals of their own layer: directly, or through other classes of the package.
   */
  private static boolean isEntryPoint(JavaClass type, Set<JavaClass> seen) {
    String open = type.getPackageName();
    if (open.contains(".internal") || !seen.add(type)) {
      return false;
    }
    String own =
        "io.sextant.internal"
            + (open.equals("io.sextant") ? ".index" : open.substring("io.sextant".length()));
    return Stream.concat(
            type.getEnclosingClass().stream(),
            type.getDirectDependenciesFromSelf().stream()
                .map(Dependency::getTargetClass)
                .map(JavaClass::getBaseComponentType))
        .anyMatch(used ->
            used.getPackageName().startsWith(own)
                || (used.getPackageName().equals(open) && isEntryPoint(used, seen)));
  }

  @Test
  void packagesAreSmall() {
    Map<String, Long> sizes =
        LIBRARY.stream()
            .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
            .collect(groupingBy(JavaClass::getPackageName, counting()));
    assertThat(sizes)
        .allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(MOST_CLASSES));
  }

  @Test
  void onlyKernelsUseTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packagesOf("kernel"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .because("the rest must load without the incubator module")
        .check(LIBRARY);
  }

  @Test
  void onlyTheMetricLayerKnowsTheBuiltInMetrics() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packagesOf("metric"))
        .and()
        .doNotHaveSimpleName("FittedEmbedding") // Its coordinates are Euclidean.
        .should()
        .dependOnClassesThat(
            // Each family of built-in metrics has a package below the layer's shared interfaces.
            resideInAPackage("io.sextant.internal.metric.*..")
                .and(
                    resideOutsideOfPackages(
                        "..metric.key", "..metric.term", "..metric.saved", "..metric.strand"))
                .and(not(belongToAnyOf(Typos.class)))
                .or(belongToAnyOf(Metrics.class)))
        .because("a metric declares facts, and the planner goes by those alone")
        .check(LIBRARY);
  }

  private static String[] packagesOf(List<List<String>> layers) {
    return layers.stream()
        .flatMap(List::stream)
        .flatMap(part -> Stream.of(packagesOf(part)))
        .toArray(String[]::new);
  }

  private static String[] packagesOf(String part) {
    String open = part.equals("index") ? "io.sextant" : "io.sextant." + part + "..";
    return new String[] {open, "io.sextant.internal." + part + ".."};
  }
}
