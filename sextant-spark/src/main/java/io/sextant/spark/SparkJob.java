package io.sextant.spark;

import io.sextant.spark.internal.job.Submission;
import java.util.List;

/** The main class for {@code spark-submit}: {@code join}, {@code search} or {@code cluster}. */
public final class SparkJob {
  private SparkJob() {}

  /** Runs a command. It exits with 1 for bad input or output, and with 2 for a wrong call. */
  public static void main(String[] args) {
    int status = Submission.run(List.of(args), System.out, System.err);
    // A cluster manager takes an exit from the driver, even with 0, for a failure.
    if (status != 0) {
      System.exit(status);
    }
  }
}
