package io.sextant.internal.kernel;

/** Says whether the Vector API can be used, without loading it. */
final class VectorSupport {
  static final boolean AVAILABLE = detect();

  private VectorSupport() {}

  /** On a handful of vectors, loading the Vector API would take longer than the whole job. */
  static boolean paysFor(long numbers) {
    return AVAILABLE && numbers > 2048;
  }

  private static boolean detect() {
    boolean present = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    if (!present) {
      System.getLogger("io.sextant")
          .log(
              System.Logger.Level.WARNING,
              "Sextant runs on plain loops. For full speed, start Java with"
                  + " --add-modules jdk.incubator.vector");
    }
    return present;
  }
}
