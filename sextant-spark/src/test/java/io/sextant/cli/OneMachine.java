package io.sextant.cli;

import io.sextant.cli.terminal.Streams;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;

/** The command line, whose answers the job must give. */
public final class OneMachine {
  private OneMachine() {}

  public static int run(List<String> args, PrintStream out, PrintStream err) {
    Streams streams = new Streams(InputStream.nullInputStream(), out, err, false, false);
    return Main.run(streams, args.toArray(String[]::new));
  }
}
