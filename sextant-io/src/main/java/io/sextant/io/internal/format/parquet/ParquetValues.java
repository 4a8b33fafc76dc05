package io.sextant.io.internal.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.BinaryDictionary;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.ColumnSchema;
import io.sextant.io.ColumnType;
import io.sextant.io.Header;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns what Parquet stores into the {@linkplain TypedCells#value values} that it stands for. */
final class ParquetValues {
  /** The most digits of a decimal that results can hold. */
  private static final int MOST_DIGITS = 38;

  private ParquetValues() {}

  static CellKind kind(ColumnSchema column) {
    boolean list = column.maxRepetitionLevel() > 0;
    CellKind floats = list ? CellKind.FLOATS : CellKind.FLOAT;
    CellKind numbers = list ? CellKind.NUMBERS : CellKind.NUMBER;
    return switch (column.logicalType()) {
      case LogicalType.Float16Type _ -> floats;
      case LogicalType.IntType integer -> integer.bitWidth() <= Short.SIZE ? floats : numbers;
      case LogicalType.DecimalType _ -> numbers;
      case null ->
          switch (column.type()) {
            case FLOAT -> floats;
            case INT32, INT64, DOUBLE -> numbers;
            case BOOLEAN -> list ? floats : CellKind.TEXT;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> list ? CellKind.TEXT : CellKind.BYTES;
            case INT96 -> CellKind.TEXT;
          };
      default -> CellKind.TEXT;
    };
  }

  static ColumnType columnType(ColumnSchema column) {
    if (column.maxRepetitionLevel() > 0) {
      return ColumnType.TEXT;
    }
    return switch (column.logicalType()) {
      case LogicalType.Float16Type _ -> ColumnType.NUMBER;
      case LogicalType.IntType integer ->
          integer.isSigned() || integer.bitWidth() < Long.SIZE
              ? ColumnType.INTEGER
              : ColumnType.of(Header.Type.UNSIGNED);
      case LogicalType.DecimalType decimal when decimal.precision() <= MOST_DIGITS ->
          new ColumnType(Header.Type.DECIMAL, decimal.precision(), decimal.scale());
      case LogicalType.DateType _ -> ColumnType.of(Header.Type.DATE);
      case LogicalType.TimestampType time ->
          new ColumnType(
              time.isAdjustedToUTC() ? Header.Type.INSTANT : Header.Type.TIMESTAMP,
              0,
              switch (time.unit()) {
                case MILLIS -> 3;
                case MICROS -> 6;
                case NANOS -> 9;
              });
      case null ->
          switch (column.type()) {
            case INT32, INT64 -> ColumnType.INTEGER;
            case FLOAT, DOUBLE -> ColumnType.NUMBER;
            case BOOLEAN -> ColumnType.of(Header.Type.BOOLEAN);
            case INT96 -> ColumnType.of(Header.Type.INSTANT);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ColumnType.TEXT;
          };
      default -> ColumnType.TEXT;
    };
  }

  static IntegerType integerType(ColumnSchema column) {
    if (column.logicalType() instanceof LogicalType.IntType integer) {
      return new IntegerType(integer.bitWidth(), !integer.isSigned());
    }
    return switch (column.type()) {
      case BOOLEAN -> IntegerType.BOOLEAN;
      case FLOAT, DOUBLE -> IntegerType.NONE;
      case INT32 -> new IntegerType(Integer.SIZE, false);
      case INT64 -> new IntegerType(Long.SIZE, false);
      default -> IntegerType.UNKNOWN;
    };
  }

  /** Returns the values of the reader's batch, by their places. */
  static IntFunction<?> of(ColumnReader batch) {
    LogicalType type = batch.getColumnSchema().logicalType();
    return switch (batch.getColumnSchema().type()) {
      case BOOLEAN -> {
        boolean[] stored = batch.getBooleans();
        yield i -> stored[i];
      }
      case FLOAT -> {
        float[] stored = batch.getFloats();
        yield i -> stored[i];
      }
      case DOUBLE -> {
        double[] stored = batch.getDoubles();
        yield i -> stored[i];
      }
      case INT32 -> {
        int[] stored = batch.getInts();
        boolean unsigned = type instanceof LogicalType.IntType integer && !integer.isSigned();
        yield i -> ofInteger(unsigned ? Integer.toUnsignedLong(stored[i]) : stored[i], type);
      }
      case INT64 -> {
        long[] stored = batch.getLongs();
        yield i -> ofInteger(stored[i], type);
      }
      case INT96 -> {
        byte[][] stored = batch.getBinaries();
        yield i -> ofOldTimestamp(ByteBuffer.wrap(stored[i]).order(ByteOrder.LITTLE_ENDIAN));
      }
      default -> {
        byte[] bytes = batch.getBinaryValues();
        int[] starts = batch.getBinaryStarts();
        int[] ends = batch.getBinaryEnds();
        yield isText(batch.getColumnSchema())
            ? texts(batch, i -> text(bytes, starts[i], ends[i]))
            : i -> ofBytes(Arrays.copyOfRange(bytes, starts[i], ends[i]), type);
      }
    };
  }

  /** Says whether a column stores UTF-8. */
  static boolean isText(ColumnSchema column) {
    LogicalType type = column.logicalType();
    return type instanceof LogicalType.StringType
        || type instanceof LogicalType.EnumType
        || type instanceof LogicalType.JsonType;
  }

  /** Returns the batch's integers if each is just what is stored, or else null. */
  static long @Nullable [] plainIntegers(ColumnReader batch) {
    LogicalType type = batch.getColumnSchema().logicalType();
    boolean plain =
        type == null
            || (type instanceof LogicalType.IntType integer
                && (integer.isSigned() || integer.bitWidth() < Integer.SIZE));
    return switch (batch.getColumnSchema().type()) {
      case INT32 -> plain ? Arrays.stream(batch.getInts()).asLongStream().toArray() : null;
      case INT64 -> plain ? batch.getLongs() : null;
      default -> null;
    };
  }

  /** Decodes each entry of a dictionary once for the batch, where that saves work. */
  private static IntFunction<String> texts(ColumnReader batch, IntFunction<String> decoder) {
    BinaryDictionary dictionary = batch.getBinaryDictionary();
    if (dictionary == null || dictionary.size() > batch.getValueCount()) {
      return decoder;
    }
    int[] entries = batch.getDictionaryIds();
    String[] decoded = new String[dictionary.size()];
    return i -> {
      if (decoded[entries[i]] == null) {
        decoded[entries[i]] = decoder.apply(i);
      }
      return decoded[entries[i]];
    };
  }

  private static String text(byte[] bytes, int start, int end) {
    String text = Utf8Texts.decode(bytes, start, end);
    if (text == null) {
      throw new IllegalArgumentException(
          InputErrors.quote(new String(bytes, start, end - start, UTF_8)) + " is not UTF-8");
    }
    return text;
  }

  private static Object ofInteger(long stored, @Nullable LogicalType type) {
    return switch (type) {
      case LogicalType.IntType integer when stored < 0 && !integer.isSigned() ->
          new BigInteger(Long.toUnsignedString(stored));
      case LogicalType.DecimalType decimal -> BigDecimal.valueOf(stored, decimal.scale());
      case LogicalType.DateType _ -> LocalDate.ofEpochDay(stored);
      case LogicalType.TimeType time ->
          DateTimeFormatter.ISO_LOCAL_TIME.format(
              LocalTime.MIDNIGHT.plus(stored, unit(time.unit())));
      case LogicalType.TimestampType time ->
          TypedCells.spell(Instant.EPOCH.plus(stored, unit(time.unit())), time.isAdjustedToUTC());
      case null, default -> stored;
    };
  }

  private static ChronoUnit unit(LogicalType.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> ChronoUnit.MILLIS;
      case MICROS -> ChronoUnit.MICROS;
      case NANOS -> ChronoUnit.NANOS;
    };
  }

  /** Spark's timestamp: the nanoseconds of the day in UTC, and then the Julian day. */
  private static String ofOldTimestamp(ByteBuffer stored) {
    long nanos = stored.getLong();
    LocalDate day = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, stored.getInt());
    return TypedCells.spell(day.atStartOfDay().plusNanos(nanos).toInstant(ZoneOffset.UTC), true);
  }

  private static Object ofBytes(byte[] stored, @Nullable LogicalType type) {
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    return switch (type) {
      case LogicalType.DecimalType decimal ->
          new BigDecimal(new BigInteger(stored), decimal.scale());
      case LogicalType.UuidType _ -> new UUID(bytes.getLong(), bytes.getLong());
      case LogicalType.Float16Type _ ->
          Float.float16ToFloat(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort());
      case null, default -> stored;
    };
  }
}
