package io.sextant.io;

import io.sextant.io.internal.format.text.Svmlight;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Fragments;
import io.sextant.io.internal.record.Hex;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.SparseVector;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Queries that a user typed, as records. */
final class QueryValues<T> implements Records<T> {
  private static final String BLANKS_OR_COMMAS = "\\s*,\\s*|\\s+";

  private final DataType<T> type;
  private final Iterator<T> objects;
  private @Nullable T object;

  private QueryValues(DataType<T> type, List<T> objects) {
    this.type = type;
    this.objects = objects.iterator();
  }

  /** Reads each of {@code values} as an object like those of {@code data}. */
  static Dataset<?> parse(String name, List<String> values, Dataset<?> data, ReadOptions options)
      throws InputException {
    try {
      Records<?> records =
          Fragments.of(name, like(data, name, values, options), options.fragments, 0);
      Dataset<?> typed = Dataset.collect(name, records, 0, Long.MAX_VALUE, options, false);
      return data.type() == DataType.DISTANCES ? DistanceMatrix.outside(typed, List.of()) : typed;
    } catch (InputException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException("nothing is read from a stream here", e);
    }
  }

  /** Returns an object as a user would type it. */
  static <T> String spell(DataType<T> type, T object) {
    return spell(type instanceof VectorType<T> vectors ? vectors.toDoubles(object) : object);
  }

  private static String spell(Object object) {
    return switch (object) {
      case double[] vector ->
          Arrays.stream(vector).mapToObj(NumberText::format).collect(Collectors.joining("\t"));
      case DistanceRow row -> spell(row.distances());
      case List<?> fields ->
          fields.stream().map(QueryValues::spell).collect(Collectors.joining("\t"));
      case SparseVector vector ->
          IntStream.range(0, vector.size())
              .mapToObj(at -> vector.index(at) + ":" + vector.value(at))
              .collect(Collectors.joining(" "));
      default -> object.toString();
    };
  }

  private static Records<?> like(
      Dataset<?> data, String name, List<String> values, ReadOptions options)
      throws InputException {
    if (data.type() == DataType.SPARSE) {
      List<SparseVector> vectors = new ArrayList<>();
      for (String value : values) {
        vectors.add(sparse(name, value));
      }
      return new QueryValues<>(DataType.SPARSE, vectors);
    } else if (data.type() instanceof VectorType || data.type() == DataType.DISTANCES) {
      List<double[]> vectors = new ArrayList<>();
      for (String value : values) {
        vectors.add(vector(name, List.of(value.strip().split(BLANKS_OR_COMMAS, -1))));
      }
      return new QueryValues<>(VectorType.DOUBLES, vectors);
    } else if (data.type().base() == DataType.BITS) {
      Content content = options.content.matching(data.type());
      // A hash in decimal takes the size of the data's.
      int width =
          content == Content.INTEGERS && !data.objects().isEmpty()
              ? ((Bits) data.objects().getFirst()).width()
              : 0;
      Hex hex = new Hex(name, content, List.of(8, 16, 32).contains(width) ? width : 0);
      List<Bits> strings = new ArrayList<>();
      for (String value : values) {
        strings.add(hex.parse(value, 0));
      }
      return new QueryValues<>(hex.type(), strings);
    } else if (data.type() == DataType.FIELDS) {
      List<List<Object>> models = data.as(DataType.FIELDS).objects();
      List<List<Object>> records = new ArrayList<>();
      List<Object> model = models.isEmpty() ? List.of() : model(models, options.fields);
      for (int i = 0; i < values.size() && !models.isEmpty(); i++) {
        records.add(fields(name, values.get(i), model, options.fields));
      }
      return new QueryValues<>(DataType.FIELDS, records);
    }
    return new QueryValues<>(DataType.TEXT, values);
  }

  private static SparseVector sparse(String name, String value) throws InputException {
    if (!value.contains(":")) {
      throw new InputException(
          name, "the data holds sparse vectors, so write one as pairs, like '3:0.5 17:2'");
    }
    try {
      return Svmlight.parseLine(value, 0);
    } catch (IllegalArgumentException e) {
      throw new InputException(name, String.valueOf(e.getMessage()));
    }
  }

  private static double[] vector(String name, List<String> cells) throws InputException {
    double[] vector = new double[cells.size()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = NumberText.parse(cells.get(i), false);
      if (Double.isNaN(vector[i])) {
        throw new InputException(
            name,
            InputErrors.quote(cells.get(i))
                + " is not a finite number. The data holds vectors, so write one like '1.5 2'");
      }
    }
    return vector;
  }

  /** Returns a value of each field's kind. A vector that no record has is given no numbers. */
  private static List<Object> model(List<List<Object>> records, List<Field> fields) {
    List<Object> model = new ArrayList<>(records.getFirst());
    for (int i = 0; i < Math.min(model.size(), fields.size()); i++) {
      int field = i;
      if (fields.get(i).numeric()) {
        model.set(
            i,
            records.stream()
                .map(record -> record.get(field))
                .filter(double[].class::isInstance)
                .findFirst()
                .orElse(new double[0]));
      } else if (fields.get(i).type() == DataType.BITS) {
        model.set(i, Bits.of(new long[1], 1));
      }
    }
    return model;
  }

  private static List<Object> fields(
      String name, String value, List<Object> model, List<Field> fields) throws InputException {
    boolean numeric = model.stream().allMatch(double[].class::isInstance);
    String separator = numeric ? BLANKS_OR_COMMAS : value.contains("\t") ? "\t" : "\\s*,\\s*";
    List<String> cells = List.of((numeric ? value.strip() : value).split(separator, -1));
    int needed = model.stream().mapToInt(QueryValues::width).sum();
    // One vector of unknown length takes the values that are left over.
    long unknown = model.stream().filter(part -> width(part) == 0).count();
    int spare = unknown == 1 ? Math.max(1, cells.size() - needed) : 0;
    needed += spare;
    if (unknown > 1) {
      throw new InputException(
          name,
          "the data does not show how many numbers each field has; give the queries in a file");
    } else if (cells.size() != needed) {
      throw new InputException(
          name,
          (InputErrors.quote(value) + " has " + cells.size() + " of the fields' " + needed)
              + " values. Give them in the order of the fields, with commas or tabs between");
    }
    List<Object> parts = new ArrayList<>();
    int start = 0;
    for (Object part : model) {
      List<String> own = cells.subList(start, start + (width(part) == 0 ? spare : width(part)));
      int field = parts.size();
      Content bits = field < fields.size() ? Content.of(fields.get(field)) : Content.HASHES;
      boolean missing =
          field < fields.size()
              && fields.get(field).optional()
              && own.stream().allMatch(String::isBlank);
      parts.add(
          switch (missing ? null : part) {
            case null -> "";
            case double[] _ -> vector(name, own);
            case Bits _ -> new Hex(name, bits, 0).parse(own.getFirst(), 0);
            default -> own.getFirst();
          });
      start += own.size();
    }
    return List.copyOf(parts);
  }

  private static int width(Object part) {
    return part instanceof double[] vector ? vector.length : 1;
  }

  @Override
  public DataType<T> type() {
    return type;
  }

  @Override
  public boolean next() {
    object = objects.hasNext() ? objects.next() : null;
    return object != null;
  }

  @Override
  public T object() {
    return Objects.requireNonNull(object);
  }
}
