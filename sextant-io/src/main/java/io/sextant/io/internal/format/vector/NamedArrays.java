package io.sextant.io.internal.format.vector;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.Columns;
import java.util.List;
import java.util.Set;

/** Chooses one of the arrays that an HDF5 or npz file holds. */
public final class NamedArrays {
  private NamedArrays() {}

  /** Returns the array that is chosen, or that ann-benchmarks would use, or else the only one. */
  public static String choose(Input input, Set<String> names, ReadOptions options)
      throws InputException {
    String usual = options.queries && !options.moreData ? "test" : "train";
    String listed = "it has " + (names.isEmpty() ? "none" : Columns.list(List.copyOf(names)));
    if (options.fields.isEmpty() && !options.columns.isEmpty()) {
      String name = String.join(",", options.columns);
      String path = name.startsWith("/") ? name.substring(1) : name;
      if (!names.contains(path)) {
        throw new InputException(
                input.name(),
                "`column` " + InputErrors.quote(name) + " is not a dataset; " + listed)
            .lackingColumnOf("`column`");
      }
      return path;
    } else if (names.contains(usual)) {
      return usual;
    } else if (names.size() == 1) {
      return names.iterator().next();
    }
    throw new InputException(
        input.name(),
        ("it has no dataset '" + usual + "'; choose one with ")
            + (usual.equals("test") ? "`query_column`: " : "`column`: ")
            + listed);
  }
}
