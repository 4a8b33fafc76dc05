package io.sextant.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The standard streams, and whether the last two are terminals. */
public record Streams(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal) {

  /** Java cannot tell which stream is a terminal, so the launcher says. */
  public static Streams ofProcess() {
    return new Streams(
        System.in,
        // System.out would hide a failed write.
        new FileOutputStream(FileDescriptor.out),
        System.err,
        Boolean.getBoolean("sextant.stdout.terminal"),
        Boolean.getBoolean("sextant.stderr.terminal"));
  }

  /** No flag stops the JVM's notice about the vector module, which is its last line before main. */
  public void eraseIncubatorNotice() {
    if (errIsTerminal && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
      err.print("\033[A" + ProgressLine.ERASE);
      err.flush();
    }
  }

  public void tell(String message) {
    err.println("sextant: " + message);
  }
}
