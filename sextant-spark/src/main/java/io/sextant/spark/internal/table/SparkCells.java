package io.sextant.spark.internal.table;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * How a column's cells become the values that sextant-io takes from a Parquet file. They are read
 * from Spark's internal rows, whose arrays need no boxing, and whose ML vectors need no MLlib.
 */
enum SparkCells {
  TEXT(String.class, "string"),
  BYTES(byte[].class, "binary"),
  WHOLE(Long.class, "long"),
  FLOAT(Float.class, "float"),
  DOUBLE(Double.class, "double"),
  DECIMAL(BigDecimal.class, null),
  INSTANT(String.class, null),
  LOCAL_TIME(String.class, null),
  TEXTS(List.class, "array<string>"),
  WHOLES(long[].class, "array<long>"),
  FLOATS(float[].class, "array<float>"),
  DOUBLES(double[].class, "array<double>"),
  ML_VECTOR(double[].class, null);

  /** An ML vector is stored as a struct of these. Its kind is 0 if it is sparse. */
  private static final int KIND = 0;

  private static final int SIZE = 1;
  private static final int INDICES = 2;
  private static final int NUMBERS = 3;

  final Class<?> javaClass;
  private final @Nullable String castTo;

  SparkCells(Class<?> javaClass, @Nullable String castTo) {
    this.javaClass = javaClass;
    this.castTo = castTo;
  }

  static SparkCells of(DataType type) {
    return switch (type) {
      case BinaryType _ -> BYTES;
      case FloatType _ -> FLOAT;
      case DoubleType _ -> DOUBLE;
      case DecimalType _ -> DECIMAL;
      case NumericType _ -> WHOLE;
      case TimestampType _ -> INSTANT;
      case TimestampNTZType _ -> LOCAL_TIME;
      case ArrayType array -> ofList(array.elementType());
      case UserDefinedType<?> own when own.getClass().getSimpleName().equals("VectorUDT") ->
          ML_VECTOR;
      default -> TEXT;
    };
  }

  private static SparkCells ofList(DataType element) {
    return switch (element) {
      case ArrayType inner -> ofList(inner.elementType());
      case FloatType _, BooleanType _ -> FLOATS;
      case DoubleType _, DecimalType _ -> DOUBLES;
      case NumericType _ -> WHOLES;
      default -> TEXTS;
    };
  }

  /** Returns a column in the form that {@link #read} takes. Lists of lists are laid end to end. */
  Column prepare(Column column, DataType type) {
    if (type instanceof ArrayType outer && outer.elementType() instanceof ArrayType inner) {
      Column present = functions.array_compact(column); // One null would make the whole null.
      return prepare(functions.flatten(present), DataTypes.createArrayType(inner.elementType()));
    }
    return castTo == null ? column : column.cast(castTo);
  }

  /** Returns a value that does not share memory with {@code row}. */
  @Nullable Object read(InternalRow row, int at, DataType type) {
    if (row.isNullAt(at)) {
      return null;
    }
    return switch (this) {
      case TEXT -> row.getUTF8String(at).toString();
      case BYTES -> row.getBinary(at);
      case WHOLE -> row.getLong(at);
      // As in a Parquet file, where pandas means an empty cell by NaN.
      case FLOAT -> Float.isNaN(row.getFloat(at)) ? null : (Object) row.getFloat(at);
      case DOUBLE -> Double.isNaN(row.getDouble(at)) ? null : (Object) row.getDouble(at);
      case DECIMAL -> decimal(row, at, (DecimalType) type);
      case INSTANT -> DateTimeUtils.microsToInstant(row.getLong(at));
      case LOCAL_TIME -> DateTimeUtils.microsToLocalDateTime(row.getLong(at));
      case TEXTS -> texts(row.getArray(at));
      case WHOLES -> wholes(row.getArray(at));
      case FLOATS -> floats(row.getArray(at));
      case DOUBLES -> doubles(row.getArray(at));
      case ML_VECTOR -> dense(row.getStruct(at, NUMBERS + 1));
    };
  }

  /** Spark reads Parquet's unsigned 64 bits as a decimal, and a hash needs a whole number. */
  private static Object decimal(InternalRow row, int at, DecimalType type) {
    BigDecimal number = row.getDecimal(at, type.precision(), type.scale()).toJavaBigDecimal();
    return type.scale() == 0 ? number.toBigInteger() : number;
  }

  private static List<String> texts(ArrayData list) {
    List<String> texts = new ArrayList<>(list.numElements());
    for (int i = 0; i < list.numElements(); i++) {
      texts.add(list.isNullAt(i) ? "" : list.getUTF8String(i).toString());
    }
    return texts;
  }

  private static Object wholes(ArrayData list) {
    long[] numbers = list.toLongArray();
    double[] withGaps = null;
    for (int i = 0; i < numbers.length; i++) {
      if (list.isNullAt(i)) {
        withGaps = withGaps != null ? withGaps : Arrays.stream(numbers).asDoubleStream().toArray();
        withGaps[i] = Double.NaN;
      }
    }
    return withGaps == null ? numbers : withGaps;
  }

  private static float[] floats(ArrayData list) {
    float[] numbers = list.toFloatArray();
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = list.isNullAt(i) ? Float.NaN : numbers[i];
    }
    return numbers;
  }

  private static double[] doubles(ArrayData list) {
    double[] numbers = list.toDoubleArray();
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = list.isNullAt(i) ? Double.NaN : numbers[i];
    }
    return numbers;
  }

  private static double[] dense(InternalRow vector) {
    double[] stored = vector.getArray(NUMBERS).toDoubleArray();
    if (vector.getByte(KIND) != 0) {
      return stored;
    }
    double[] numbers = new double[vector.getInt(SIZE)];
    int[] indices = vector.getArray(INDICES).toIntArray();
    for (int i = 0; i < indices.length; i++) {
      numbers[indices[i]] = stored[i];
    }
    return numbers;
  }
}
