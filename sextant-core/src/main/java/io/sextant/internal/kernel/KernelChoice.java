package io.sextant.internal.kernel;

/**
 * Decides between SIMD and plain loops, without loading the Vector API. Each family of kernels asks
 * it in its {@code select} method, and names its SIMD class nowhere else, so that class is loaded
 * only when it is chosen.
 */
public final class KernelChoice {
  private KernelChoice() {}

  /** Returns whether the Vector API is there. */
  public static boolean useSimd() {
    return VectorModule.PRESENT;
  }

  /**
   * Returns whether the Vector API is there and {@code work} is at least {@code least}. A smaller
   * job would be over before the vector code was loaded and compiled.
   */
  public static boolean useSimd(double work, int least) {
    return work >= least && useSimd();
  }

  /** Looks for the module on first use, so that a small job never warns of its absence. */
  private static final class VectorModule {
    static final boolean PRESENT = isPresent();

    /** Looks for a class, since the launchers put them on the boot class path without a module. */
    private static boolean isPresent() {
      try {
        Class.forName("jdk.incubator.vector.Vector", false, null);
        return true;
      } catch (ClassNotFoundException absent) {
        return false;
      }
    }

    static {
      if (!PRESENT) {
        System.getLogger("io.sextant")
            .log(
                System.Logger.Level.WARNING,
                "Sextant runs on plain loops. For full speed, start Java with"
                    + " --add-modules jdk.incubator.vector");
      }
    }
  }
}
