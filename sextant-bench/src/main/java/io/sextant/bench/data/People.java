package io.sextant.bench.data;

import io.sextant.io.ColumnBatch;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes up a register in which a person has one to five records, with typing errors and empty
 * cells. Names and cities are skewed, so that many strangers share one.
 */
public final class People {
  /** The compared columns. The column {@code person} says who a record is. */
  public static final List<String> FIELDS =
      List.of("first_name", "surname", "dob", "city", "email");

  private static final double EMPTY = 0.15;
  private static final double MISTYPED = 0.2;
  private static final int DOB = FIELDS.indexOf("dob");

  private record Row(int person, List<String> cells) {}

  private People() {}

  /** Returns the records in random order. */
  public static ColumnBatch generate(int count, long seed) {
    Random random = new Random(seed);
    List<String> firstNames = names(2000, 2, random);
    List<String> surnames = names(10_000, 3, random);
    List<String> cities = names(1000, 3, random);
    List<String> hosts = names(500, 2, random);
    List<Row> rows = new ArrayList<>();
    for (int person = 0; rows.size() < count; person++) {
      String first = skewed(firstNames, random);
      String last = skewed(surnames, random);
      String user = (random.nextBoolean() ? first + "." : first.substring(0, 1)) + last;
      String email = user + random.nextInt(100) + "@" + skewed(hosts, random) + ".example";
      String dob = LocalDate.of(1940, 1, 1).plusDays(random.nextInt(70 * 365)).toString();
      String[] truth = {first, last, dob, skewed(cities, random), email.toLowerCase(Locale.ROOT)};
      for (int copies = random.nextInt(1, 6); copies > 0; copies--) {
        String[] cells = new String[truth.length];
        Arrays.setAll(cells, field -> entered(truth[field], field == DOB, random));
        rows.add(new Row(person, List.of(cells)));
      }
    }
    List<Row> shuffled = Synthetic.shuffled(rows.subList(0, count), seed);
    ColumnBatch batch = new ColumnBatch(count).integer("person", row -> shuffled.get(row).person);
    for (String field : FIELDS) {
      int place = FIELDS.indexOf(field);
      batch.text(field, row -> shuffled.get(row).cells.get(place));
    }
    return batch;
  }

  private static List<String> names(int count, int mostSyllables, Random random) {
    return Stream.generate(() -> CompanyNames.coin(random.nextInt(2, mostSyllables + 1), random))
        .limit(count)
        .toList();
  }

  /** Picks by Zipf's law, with a flatter head. */
  private static String skewed(List<String> choices, Random random) {
    return choices.get((int) (10 * Math.pow(1 + choices.size() / 10.0, random.nextDouble())) - 10);
  }

  private static String entered(String value, boolean digits, Random random) {
    double luck = random.nextDouble();
    if (luck >= EMPTY + MISTYPED) {
      return value;
    } else if (luck < EMPTY) {
      return "";
    }
    StringBuilder text = new StringBuilder(value);
    int at = random.nextInt(value.length() - 1);
    char wrong = (char) (digits ? '0' + random.nextInt(10) : 'a' + random.nextInt(26));
    switch (random.nextInt(digits ? 2 : 4)) {
      case 0 -> text.setCharAt(at, wrong);
      case 1 -> text.deleteCharAt(at).insert(at + 1, value.charAt(at));
      case 2 -> text.deleteCharAt(at);
      default -> text.insert(at, wrong);
    }
    return text.toString();
  }
}
