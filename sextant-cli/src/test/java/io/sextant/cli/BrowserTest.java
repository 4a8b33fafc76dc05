package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens each report in Chromium, with markup in the data's texts, ids, columns and file name. */
class BrowserTest {
  private static final String FILE = "<img src=x onerror=alert(1)>'\"&lt;.tsv";
  private static final String COLUMN = "<u>kind</style>";
  private static final String ID = "\"'><iframe>";
  private static final String TEXT = "</title></svg><script>alert(1)</script><!--";
  private static final int FIRST_COLOUR = 0x1769b0;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "profile, true",
    "cluster -r 1, true",
    "embed, true",
    "compare embeddings --method fastmap, true",
    "compare pivots --pivot-selection random, false"
  })
  void markupStaysTextAndThePlotsAreDrawn(String command, boolean showsRecords) throws IOException {
    Path browser = Programs.find("chromium", "chromium-browser", "google-chrome");
    List<String> rows = new ArrayList<>(List.of("id\tname\t" + COLUMN));
    for (int i = 0; i < 24; i++) {
      rows.add(i + ID + "\t" + TEXT + "x".repeat(i / 2 * 5 + i % 2) + "\t<b>" + i % 2);
    }
    Path data = Files.write(folder.resolve(FILE), rows);
    Path page = folder.resolve("page.html");
    String options = " {} --header --id id --column name --keep {} --report {}";
    Run run = Run.line("", command + options, data, COLUMN, page);
    assertThat(run.status()).as(run.err()).isZero();

    Path picture = folder.resolve("page.png");
    String dom = open(browser, page, picture);
    // The browser writes each element that it made as a tag, and escapes all text.
    assertThat(ReportTest.tagsOf(dom.replaceAll("</?(head|body|tbody)>", "")))
        .isSubsetOf(ReportTest.ELEMENTS)
        .contains("svg", "figcaption");
    assertThat(dom).contains(escaped(FILE) + "</h1>").doesNotContain("<!--");
    if (showsRecords) {
      assertThat(dom).contains(escaped(TEXT), escaped(ID), escaped(COLUMN));
    }
    BufferedImage image = ImageIO.read(picture.toFile());
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    assertThat(Arrays.stream(pixels).filter(pixel -> (pixel & 0xffffff) == FIRST_COLOUR).count())
        .isGreaterThan(100);
  }

  private String open(Path browser, Path page, Path picture) {
    // Chromium refuses to run as root inside its sandbox.
    boolean root = System.getProperty("user.name").equals("root");
    String flags =
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
            + " --disable-component-update --disable-sync --window-size=1200,1600 --dump-dom"
            + (root ? " --no-sandbox" : "");
    Object[] files = {
      "--user-data-dir=" + folder.resolve("browser"), "--screenshot=" + picture, page.toUri()
    };
    Run run =
        Programs.run(
            Stream.of(new Object[] {browser}, flags.split(" "), files)
                .flatMap(Stream::of)
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
