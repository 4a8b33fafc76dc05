package io.sextant.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings that choose kernels by name would stop working in silence if the names changed. */
class SimdSettingsTest {
  private static final Path JVM_OPTIONS = Path.of("../sextant-cli/src/main/dist/lib/jvm.options");

  /** Lanes has no loop of its own. */
  private static final List<String> SIMD_CLASSES =
      new ClassFileImporter()
              .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
              .importPackages(Lanes.class.getPackageName())
              .stream()
              .filter(type -> usesVectorApi(type) && !type.isEquivalentTo(Lanes.class))
              .map(JavaClass::getName)
              .toList();

  private static boolean usesVectorApi(JavaClass type) {
    return type.getDirectDependenciesFromSelf().stream()
        .anyMatch(use -> use.getTargetClass().getPackageName().equals("jdk.incubator.vector"));
  }

  @Test
  void runsAtTheWidthAskedFor() {
    assertThat(Lanes.BYTES.vectorBitSize())
        .isEqualTo(Integer.getInteger("sextant.vectorBits", Lanes.BITS));
  }

  @ParameterizedTest
  @ValueSource(strings = {"BackgroundCompilation", "CompileThresholdScaling"})
  void theLaunchersCompileEverySimdClassEarly(String command) throws IOException {
    String start = "-XX:CompileCommand=" + command + ",";
    List<String> patterns =
        Files.readAllLines(JVM_OPTIONS).stream()
            .filter(line -> line.startsWith(start) && !line.contains(",jdk."))
            .map(line -> line.substring(start.length(), line.indexOf("::*,")))
            .toList();
    assertThat(patterns).as("HotSpot's patterns").allMatch(p -> p.matches("\\*?[\\w.]+\\*?"));
    assertThat(SIMD_CLASSES)
        .isNotEmpty()
        .allMatch(name -> patterns.stream().anyMatch(pattern -> matches(pattern, name)));
  }

  private static boolean matches(String pattern, String name) {
    return name.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
  }
}
