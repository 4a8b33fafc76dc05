package io.sextant.internal.metric;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a metric in saved files, on Spark, and when two specifications are compared. It is
 * enough to make a built-in metric again, and it names no code: of a user's function it keeps only
 * what that promised.
 *
 * @param spelling as the catalogue reads it, with every parameter but a matrix or a covariance
 * @param type the name of the built-in data type that is measured, or empty if there is none
 * @param codec the name of the codec, if there is no such type
 * @param promises empty for a built-in metric as it comes; otherwise how the objects are stored,
 *     and then the declared facts that a saved filter may rely on
 * @param square a substitution matrix, a covariance, or the terms and counts of TF-IDF
 * @param terms the parts of a sum
 */
public record Identity(
    String spelling,
    String type,
    String codec,
    List<String> promises,
    Square square,
    List<Term> terms)
    implements Serializable {
  /** A part of a sum, which reads the given field, or -1 if it has a user's getter. */
  public record Term(double weight, int field, Identity metric) implements Serializable {}

  /**
   * A square of numbers, row after row, with a letter for each row or with none. TF-IDF keeps its
   * terms and their counts in the same two parts.
   */
  @SuppressWarnings("ArrayRecordComponent") // Compared by content, and never changed.
  public record Square(String letters, double[] cells) implements Serializable {
    private static final Square NONE = new Square("", new double[0]);

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Square that
          && letters.equals(that.letters)
          && Arrays.equals(cells, that.cells);
    }

    @Override
    public int hashCode() {
      return 31 * letters.hashCode() + Arrays.hashCode(cells);
    }
  }

  /** The spelling of Jaccard distance on sets, which the catalogue lacks. */
  public static final String OF_SETS = "jaccard of sets";

  private static final String OWN = "own";
  private static final String SUM = "sum";
  private static final String BY_FUNCTION = "called as it is";
  private static final String PACKED = "packed";
  private static final int DEEPEST_SUM = 100;

  /** Returns the identity of any metric. */
  public static Identity of(Metric<?> metric) {
    if (metric instanceof BuiltIn<?> builtIn) {
      return builtIn.identity();
    }
    Identity function =
        DeclaredBuiltIn.functionOf(metric) instanceof BuiltIn<?> builtIn
            ? builtIn.identity()
            : named(OWN, null);
    return function.declaredAs(metric);
  }

  /** Adds how a metric's objects are stored, and those of its promises that a filter may use. */
  Identity declaredAs(Metric<?> metric) {
    List<String> promises =
        new ArrayList<>(List.of(metric instanceof BuiltIn ? PACKED : BY_FUNCTION));
    if (metric.facts().contains(Fact.TRIANGLE_INEQUALITY)) {
      promises.add("triangle inequality");
    }
    if (metric.facts().contains(Fact.WHOLE_NUMBERS)) {
      promises.add("whole numbers");
    }
    if (metric.facts().contains(Fact.EMBEDS_IN_HILBERT_SPACE)) {
      promises.add("Hilbert space");
    }
    if (metric.lowerBound().isPresent()) {
      promises.add("lower bound");
    }
    return new Identity(spelling, type, "", List.copyOf(promises), square, terms);
  }

  /** Returns the identity of a catalogue's metric, before any parameters. */
  public static Identity named(String name, @Nullable DataType<?> type) {
    return new Identity(
        name, type == null ? "" : type.toString(), "", List.of(), Square.NONE, List.of());
  }

  /** Returns the identity of a weighted sum. */
  public static Identity ofSum(List<Term> terms) {
    boolean ofFields = terms.stream().allMatch(term -> term.field >= 0);
    return new Identity(
        SUM, ofFields ? DataType.FIELDS.toString() : "", "", List.of(), Square.NONE, terms);
  }

  /** Adds a parameter. */
  public Identity with(String key, double value) {
    String text = spelling + (spelling.contains(":") ? ',' : ':') + key + '=' + spell(value);
    return new Identity(text, type, codec, promises, square, terms);
  }

  public Identity with(SubstitutionMatrix matrix) {
    int size = matrix.letters().length();
    double[] cells = new double[size * size];
    Arrays.setAll(cells, cell -> matrix.cost(cell / size, cell % size));
    return with(new Square(matrix.letters(), cells));
  }

  public Identity with(Square numbers) {
    return new Identity(spelling, type, codec, promises, numbers, terms);
  }

  Identity withCodec(String name) {
    return new Identity(spelling, type, name, promises, square, terms);
  }

  /**
   * Returns this identity on doubles, if it is a built-in metric's on vectors. Those measure in
   * double and pack by the values alone, so their rows serve queries of doubles as they lie.
   */
  public Identity widened() {
    return promises.isEmpty() && dataType().orElse(null) instanceof VectorType
        ? new Identity(spelling, VectorType.DOUBLES.toString(), codec, promises, square, terms)
        : this;
  }

  private static String spell(double value) {
    return value == (int) value ? Integer.toString((int) value) : Double.toString(value);
  }

  /** Returns the built-in type of the objects, if they have one. */
  public Optional<DataType<?>> dataType() {
    return DataType.named(type);
  }

  /** Returns a clause that says how this differs from {@code saved}, if it does. */
  public Optional<String> differenceFrom(Identity saved) {
    if (isLike(saved)) {
      return codec.equals(saved.codec)
          ? Optional.empty()
          : Optional.of("it was saved with the codec " + saved.codec + ", not with " + codec);
    } else if (!toString().equals(saved.toString())) {
      return Optional.of("it was saved under " + saved + ", not under " + this);
    }
    return Optional.of(
        "it was saved under "
            + saved
            + (type.equals(saved.type)
                ? " with another matrix, covariance or field"
                : " on " + saved.type + ", not on " + type));
  }

  /** Compares all but the codecs. A record's own equals takes long to start. */
  public boolean isLike(Identity other) {
    boolean like =
        spelling.equals(other.spelling)
            && type.equals(other.type)
            && promises.equals(other.promises)
            && square.equals(other.square)
            && terms.size() == other.terms.size();
    for (int i = 0; like && i < terms.size(); i++) {
      Term term = terms.get(i);
      Term that = other.terms.get(i);
      like =
          term.weight == that.weight && term.field == that.field && term.metric.isLike(that.metric);
    }
    return like;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Identity that && isLike(that) && codec.equals(that.codec);
  }

  @Override
  public int hashCode() {
    return spelling.hashCode();
  }

  public void save(Saver out) {
    save(out, 0);
  }

  private void save(Saver out, int depth) {
    if (depth > DEEPEST_SUM) {
      throw new IllegalArgumentException(
          "sums can be saved only " + DEEPEST_SUM + " within each other");
    }
    out.writeString(spelling);
    out.writeString(type);
    out.writeString(codec);
    out.writeStrings(promises);
    out.writeString(square.letters);
    out.writeDoubles(square.cells);
    out.writeInt(terms.size());
    for (Term term : terms) {
      out.writeDouble(term.weight);
      out.writeInt(term.field);
      term.metric.save(out, depth + 1);
    }
  }

  public static Identity open(Loader in) {
    return open(in, 0);
  }

  private static Identity open(Loader in, int depth) {
    in.require(depth <= DEEPEST_SUM, "its sums are nested too deeply");
    String spelling = in.readString();
    String type = in.readString();
    String codec = in.readString();
    List<String> promises = in.readStrings();
    Square square = new Square(in.readString(), in.readDoubles());
    List<Term> terms = new ArrayList<>();
    for (int left = in.readCount(); left > 0; left--) {
      terms.add(new Term(in.readDouble(), in.readInt(), open(in, depth + 1)));
    }
    return new Identity(spelling, type, codec, promises, square, List.copyOf(terms));
  }

  /** Returns the spelling, with a sum's parts and a function's promises, for people to read. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" + ");
    text.setEmptyValue(spelling.equals(OWN) ? "your own function" : spelling);
    for (Term term : terms) {
      text.add(spell(term.weight) + " * (" + term.metric + ")");
    }
    if (promises.isEmpty()) {
      return text.toString();
    }
    List<String> declared = promises.subList(1, promises.size());
    return text
        + " (declaring "
        + (declared.isEmpty() ? "nothing" : String.join(", ", declared))
        + ")";
  }
}
