package io.sextant.bench.data;

import java.util.List;
import java.util.Random;

/**
 * Makes up names such as "Brelkanor Logistics Ltd". As in real registers, much of a name is words
 * that a great many others have too, which is what makes them hard to tell apart.
 */
public final class CompanyNames {
  private static final List<String> ONSETS =
      words("b c d f g h j k l m n p r s t v w z br ch cl dr fl gr pr sh st th tr");
  private static final List<String> VOWELS = words("a e i o u a e i o ai ea ou y");
  private static final List<String> ENDINGS = words("n r l s x m t ck nd rt ng");
  private static final List<String> TRADES =
      words(
          """
          Services Holdings Group Consulting Solutions Properties Trading Construction Systems
          Investments Management Engineering Technologies Media Logistics Partners Capital Foods
          Design Energy Transport Motors Healthcare Electrical Marketing Software Industries Farms
          Finance Textiles Insurance Publishing Chemicals Pharma Mining Travel Security Studios\
          """);
  private static final List<String> FORMS = words("Ltd Inc LLC Limited GmbH Corp Co PLC SA BV");

  private CompanyNames() {}

  public static String next(Random random) {
    StringBuilder name = new StringBuilder(coin(random));
    if (random.nextInt(3) == 0) {
      name.append(random.nextBoolean() ? " & " : " ").append(coin(random));
    }
    if (random.nextInt(5) > 0) {
      name.append(' ').append(favouringFirst(TRADES, random));
    }
    return name.append(' ').append(favouringFirst(FORMS, random)).toString();
  }

  private static String coin(Random random) {
    return coin(random.nextInt(2, 5), random);
  }

  /** Makes up a word that starts with a capital. */
  static String coin(int syllables, Random random) {
    StringBuilder word = new StringBuilder();
    for (int left = syllables; left > 0; left--) {
      word.append(any(ONSETS, random)).append(any(VOWELS, random));
      if (random.nextInt(3) == 0) {
        word.append(any(ENDINGS, random));
      }
    }
    word.setCharAt(0, Character.toUpperCase(word.charAt(0)));
    return word.toString();
  }

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String favouringFirst(List<String> choices, Random random) {
    return choices.get(random.nextInt(1 + random.nextInt(choices.size())));
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+", -1));
  }
}
