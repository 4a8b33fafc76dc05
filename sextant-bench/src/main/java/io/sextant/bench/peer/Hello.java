package io.sextant.bench.peer;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command that does nothing, as a baseline for start-up time. */
@Command(name = "hello", mixinStandardHelpOptions = true)
final class Hello implements Runnable {
  @Option(names = "--name")
  String name = "world";

  @Override
  public void run() {
    System.out.println("Hello, " + name);
  }

  public static void main(String[] args) {
    System.exit(new CommandLine(new Hello()).execute(args));
  }
}
