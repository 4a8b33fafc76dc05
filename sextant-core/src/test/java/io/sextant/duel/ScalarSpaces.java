package io.sextant.duel;

import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;
import static io.sextant.Plan.PROJECTION;

import io.sextant.metric.Metrics;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The metrics on labels and on times. */
final class ScalarSpaces {
  private static final long DAY = 86_400_000_000L;

  private ScalarSpaces() {}

  static List<Space<?>> all() {
    return List.of(
        new Space<>(
            "exact",
            Metrics.exact(),
            (a, b) -> composed(a).equals(composed(b)) ? 0 : 1,
            Set.of(PIVOTS, OVERLAP),
            TextShapes.all()),
        new Space<>(
            "days",
            Metrics.days(),
            (a, b) -> Math.abs(micros(a) - micros(b)) / (double) DAY,
            Set.of(PIVOTS, PROJECTION),
            List.of(
                times(Shape.LARGE, 4000, random -> random.nextLong(-9000, 9000) * DAY / 2),
                times("any year", 300, random -> random.nextLong(-700_000 * DAY, 2_900_000 * DAY)),
                times(
                    "microseconds apart", 300, random -> 2_900_000 * DAY + random.nextInt(200)))));
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static Shape<String> times(String name, int count, Function<Random, Long> micros) {
    return new Shape<>(
        name,
        random -> {
          List<String> all =
              Stream.generate(() -> spell(micros.apply(random), random))
                  .limit(count + Shape.QUERIES)
                  .toList();
          return new Shape.Sample<>(all.subList(0, count), all.subList(count, all.size()));
        });
  }

  private static String spell(long micros, Random random) {
    OffsetDateTime time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
    return switch (random.nextInt(3)) {
      case 0 ->
          time.withOffsetSameInstant(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-9, 9)))
              .toString();
      case 1 -> time.toLocalDateTime().toString().replace('T', ' ');
      default -> micros % DAY == 0 ? time.toLocalDate().toString() : time.toString();
    };
  }

  private static long micros(String text) {
    Instant time =
        text.contains("T")
            ? OffsetDateTime.parse(text).toInstant()
            : text.contains(" ")
                ? LocalDateTime.parse(text.replace(' ', 'T')).toInstant(ZoneOffset.UTC)
                : LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }
}
