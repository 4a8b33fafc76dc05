package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.ReadOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Orders compared columns by their names: latitude first, and as an earlier file had them. */
record ColumnOrder(String file, Columns columns, ReadOptions options) {
  private enum GeoAxis {
    LATITUDE,
    LONGITUDE,
    UNKNOWN
  }

  /** Returns the {@code chosen} columns of a field in the order in which they are compared. */
  List<Integer> of(int field, List<Integer> chosen) throws InputException {
    if (columns.header() == null || options.rules.isLegacy() || options.distances) {
      return chosen;
    }
    boolean place = options.fields.isEmpty() ? options.places : options.fields.get(field).place();
    if (place && chosen.size() == 2) {
      GeoAxis first = axisOf(columns.name(chosen.get(0)));
      GeoAxis second = axisOf(columns.name(chosen.get(1)));
      if (first != second) {
        return first == GeoAxis.LONGITUDE || second == GeoAxis.LATITUDE
            ? chosen.reversed()
            : chosen;
      }
    } else if (place && chosen.size() == 1) {
      String name = columns.name(chosen.getFirst());
      if (ColumnNames.fold(name).matches(".*(geometry.coordinates|(lo?ng|lon|longitude).?lat).*")) {
        throw new InputException(
            file,
            ("the column " + Columns.list(List.of(name)) + " has the longitude first;")
                + " save the latitude and the longitude as two columns");
      }
    }
    List<List<String>> earlier = options.rules.names();
    return options.pairedByPosition || field >= earlier.size()
        ? chosen
        : paired(chosen, earlier.get(field), field);
  }

  /** Reads names such as lat, pickup_lng, decimalLatitude, Longitud and INTPTLON. */
  private static GeoAxis axisOf(String name) {
    String words = ColumnNames.fold(name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "));
    boolean latitude = words.matches(".*(latitud|breite|(?<!\\p{L})(intpt)?lats?(?!\\p{L})).*");
    boolean longitude =
        words.matches(".*(longitud|länge|laenge|(?<!\\p{L})(intpt)?(lon|lng|long)s?(?!\\p{L})).*");
    return latitude == longitude
        ? GeoAxis.UNKNOWN
        : latitude ? GeoAxis.LATITUDE : GeoAxis.LONGITUDE;
  }

  private List<Integer> paired(List<Integer> chosen, List<String> earlier, int field)
      throws InputException {
    List<String> own = columns.names(chosen);
    List<String> ownFolded = own.stream().map(ColumnNames::fold).toList();
    List<String> wanted = earlier.stream().map(ColumnNames::fold).toList();
    if (own.equals(earlier)) {
      return chosen;
    }
    List<Integer> places = reordered(chosen, own, earlier);
    places = places.isEmpty() ? reordered(chosen, ownFolded, wanted) : places;
    if (!places.isEmpty()) {
      return places;
    }
    List<String> choices =
        options.fields.isEmpty() ? options.columns : options.fields.get(field).columns();
    // A number that chose a named column of the first file stands for that name.
    boolean moved =
        !choices.isEmpty()
            && !ColumnNames.hasName(choices)
            && !options.anyLength
            && earlier.stream().allMatch(name -> columns.find(name).size() == 1);
    if (moved && othersGoByName()) {
      return earlier.stream().map(name -> columns.find(name).getFirst()).toList();
    } else if (!moved && (options.anyLength || Collections.disjoint(ownFolded, wanted))) {
      return chosen;
    }
    throw new InputException(
        file,
        ("its columns " + Columns.list(own) + " are not the " + Columns.list(earlier))
            + " that they are compared with. Give them the same names, or pair them in order with "
            + (options.fields.isEmpty() ? "`right_column`" : "`right_field`"));
  }

  /** Returns the columns in the order of {@code wanted}, or none unless they have those names. */
  private static List<Integer> reordered(
      List<Integer> chosen, List<String> names, List<String> wanted) {
    Map<String, List<Integer>> named = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      named.computeIfAbsent(names.get(i), _ -> new ArrayList<>()).add(chosen.get(i));
    }
    List<Integer> ordered = new ArrayList<>();
    for (String name : wanted) {
      List<Integer> left = named.getOrDefault(name, List.of());
      if (left.isEmpty()) {
        return List.of();
      }
      ordered.add(left.removeFirst());
    }
    return ordered.size() == chosen.size() ? List.copyOf(ordered) : List.of();
  }

  /** Where the compared columns have moved, an id or a key chosen by number may have too. */
  private boolean othersGoByName() {
    List<String> all = options.chosen();
    return columns.split(all.subList(options.columns.size(), all.size())).stream()
        .noneMatch(ColumnNames::isPosition);
  }
}
