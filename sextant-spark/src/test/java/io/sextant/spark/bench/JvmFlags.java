package io.sextant.spark.bench;

import org.apache.spark.launcher.JavaModuleOptions;

/**
 * Prints the flags that spark-submit gives a JVM, for the script that starts {@link SparkBench}.
 */
public final class JvmFlags {
  private JvmFlags() {}

  public static void main(String[] args) {
    System.out.println(JavaModuleOptions.defaultModuleOptions());
  }
}
