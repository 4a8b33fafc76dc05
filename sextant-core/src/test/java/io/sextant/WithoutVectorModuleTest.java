package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.duel.Duel;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.duel.TestScale;
import io.sextant.metric.Metrics;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Runs in a JVM of its own, started without {@code --add-modules}: see this module's pom. */
class WithoutVectorModuleTest {
  private static final Set<String> SHAPES =
      Set.of("several blocks", "lengths near 64", "clustered");
  private static final List<String> LOGGED = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void listenToTheLog() {
    assertThat(ModuleLayer.boot().findModule("jdk.incubator.vector")).isEmpty();
    Logger.getLogger("")
        .addHandler(
            new StreamHandler() {
              @Override
              public void publish(LogRecord line) {
                LOGGED.add(line.getMessage());
              }
            });
  }

  @TestFactory
  Stream<DynamicTest> everyMetricGivesTheSameAnswers() {
    Stream<Space<?>> spaces =
        TestScale.FULL
            ? Spaces.all().stream()
            : Metrics.catalogue().stream().map(metric -> Spaces.of(metric.name()).getFirst());
    return spaces.flatMap(space -> Duel.quickTests(space, TestScale.of(40, 600), _ -> {}));
  }

  @Tag("full")
  @TestFactory
  Stream<DynamicTest> largeSamplesGiveTheSameAnswers() {
    return Stream.of(Spaces.LEVENSHTEIN, Spaces.EUCLIDEAN_FLOATS)
        .flatMap(space -> Duel.tests(space, SHAPES::contains, _ -> {}));
  }

  @AfterAll
  static void theWayToSpeedIsLoggedOnce() {
    assertThat(LOGGED).singleElement().asString().contains("--add-modules", "jdk.incubator.vector");
  }
}
