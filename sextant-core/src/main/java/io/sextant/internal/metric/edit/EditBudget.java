package io.sextant.internal.metric.edit;

/** How many edits a radius allows, by the lengths of the texts. It never falls as they grow. */
sealed interface EditBudget {
  double radius();

  /** Returns the most edits between a text of this length and any other within the radius. */
  int ofLength(int length);

  /** Returns the most edits within {@code reach} between texts, of which the longer is given. */
  int within(double reach, int longer);

  /** Returns the least distance that is beyond {@code reach}. */
  double beyond(double reach);

  /** The distance is the number of edits. */
  record Count(double radius) implements EditBudget {
    @Override
    public int ofLength(int length) {
      return (int) radius;
    }

    @Override
    public int within(double reach, int longer) {
      return (int) reach;
    }

    @Override
    public double beyond(double reach) {
      return Math.floor(reach) + 1;
    }
  }

  /** The distance is the edits over the longer length, and the radius is well below 1. */
  record Share(double radius) implements EditBudget {
    /** Far above the rounding of a few operations. An edit too many only costs probes. */
    private static final double SLACK = 1 + 1e-9;

    /** The other text is longer by at most the edits. */
    @Override
    public int ofLength(int length) {
      return (int) (length * SLACK * radius / (1 - radius));
    }

    @Override
    public int within(double reach, int longer) {
      return (int) (longer * SLACK * reach);
    }

    @Override
    public double beyond(double reach) {
      return Math.nextUp(reach);
    }
  }
}
