package io.sextant.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressLineTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private long millis;

  private ProgressLine line(boolean terminal) {
    return new ProgressLine(
        new PrintStream(screen, true, UTF_8), terminal, () -> millis * 1_000_000);
  }

  @Test
  void longWorkShowsTheTimeLeftAndThenErasesIt() {
    try (ProgressLine line = line(true)) {
      line.update("searching", 0, 100);
      millis = 30_000;
      line.update("searching", 25, 100);
      line.draw();
    }
    assertThat(screen.toString(UTF_8))
        .isEqualTo(ProgressLine.ERASE + "searching: 25%, 1 min 30 s left" + ProgressLine.ERASE);
  }

  @Test
  void workOfUnknownLengthShowsTheTimeSpent() {
    ProgressLine line = line(true);
    line.update("reading", 5, 0);
    millis = 2_000;
    line.draw();
    line.update("indexing", 9, 9);
    millis = 4_000;
    line.draw();
    assertThat(screen.toString(UTF_8))
        .containsSubsequence("reading: 2 s so far", "working: 4 s so far");
  }

  @Test
  void theLineKeepsStillWhileAPagerHoldsUpTheResults() throws IOException {
    ProgressLine line = line(true);
    millis = 2_000;
    OutputStream pager =
        new OutputStream() {
          @Override
          public void write(int b) {
            line.draw();
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            line.draw();
          }
        };
    line.yieldingTo(pager, false).write(new byte[1]);
    assertThat(screen.size()).isZero();
    line.draw();
    assertThat(screen.size()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"true, 100", "false, 30000"})
  void quickWorkAndPipesShowNothing(boolean terminal, long duration) {
    try (ProgressLine line = line(terminal)) {
      line.update("searching", 0, 2);
      millis = duration;
      line.update("searching", 1, 2);
      line.draw();
    }
    assertThat(screen.size()).isZero();
  }
}
