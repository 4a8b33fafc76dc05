package io.sextant.internal.index.persist;

import io.sextant.Plan;
import io.sextant.internal.filter.mvp.TreeShape;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.pivot.CheckedSelector;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.pivot.Partition;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Keeps {@link BuildSettings} in a commit point, so that all segments are built alike. */
final class SavedSettings {
  private static final int UNSET = -1;

  private SavedSettings() {}

  static void save(BuildSettings settings, Saver out) {
    out.writeString(settings.plan().name());
    out.writeLong(settings.expectedQueries().orElse(UNSET));
    out.writeDouble(settings.expectedRadius());
    out.writeInt(settings.pivots().orElse(UNSET));
    out.writeString(settings.selector().map(SavedSettings::nameOf).orElse(""));
    TreeShape tree = settings.treeShape();
    out.writeInt(tree.pivots());
    out.writeInt(tree.fanout());
    out.writeInt(tree.leafSize());
    out.writeString(tree.partition().name());
    out.writeLong(settings.memoryBudget().orElse(UNSET));
    out.writeLong(settings.buildCallBudget().orElse(UNSET));
    out.writeBoolean(settings.mergeEqual());
    out.writeLong(settings.seed());
  }

  /** A user's own selector is code, and so is not saved. */
  private static String nameOf(PivotSelector selector) {
    return selector instanceof CheckedSelector checked
            && PivotSelectors.all().contains(checked.selector())
        ? checked.selector().toString()
        : "";
  }

  static BuildSettings open(Loader in) {
    Plan plan = constant(Plan.values(), in);
    OptionalLong queries = optional(in.readLong());
    double radius = in.readDouble();
    int pivots = in.readInt(UNSET, 4096);
    Optional<PivotSelector> selector = selector(in.readString());
    TreeShape tree =
        new TreeShape(
            in.readInt(1, 4096),
            in.readInt(2, Integer.MAX_VALUE),
            in.readInt(1, Integer.MAX_VALUE),
            constant(Partition.values(), in));
    return new BuildSettings(
        plan,
        queries,
        radius,
        pivots < 1 ? OptionalInt.empty() : OptionalInt.of(pivots),
        selector,
        tree,
        optional(in.readLong()),
        optional(in.readLong()),
        in.readBoolean(),
        in.readLong());
  }

  private static Optional<PivotSelector> selector(String name) {
    return name.isEmpty()
        ? Optional.empty()
        : PivotSelectors.all().stream()
            .filter(known -> known.toString().equals(name))
            .findFirst()
            .map(CheckedSelector::new);
  }

  private static OptionalLong optional(long value) {
    return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
  }

  private static <E extends Enum<E>> E constant(E[] known, Loader in) {
    String name = in.readString();
    for (E constant : known) {
      if (constant.name().equals(name)) {
        return constant;
      }
    }
    throw in.tooNew("the setting " + name);
  }
}
