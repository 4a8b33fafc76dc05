package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point, and the list of commands. */
@Command(
    name = "sextant",
    description = "Exact similarity search under any distance.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Main.Version.class,
    footer = {
      "%nExamples:",
      "  sextant search words.txt --query recieve -k 3",
      "  sextant dedupe firms.csv --column name --ignore-case -r 2 -o clean.csv",
      "%nRun 'sextant help COMMAND' for a command's options and more examples."
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          SearchCommand.class,
          JoinCommand.class,
          ClusterCommand.class,
          DedupeCommand.class,
          IndexCommand.class,
          EmbedCommand.class,
          CompareCommand.class,
          ProfileCommand.class,
          MetricsCommand.class,
          HelpCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /** Commands reach this through {@code @ParentCommand}. */
  final Streams streams;

  private Main(Streams streams) {
    this.streams = streams;
  }

  /** Runs a command, and exits with 0, with 1 for bad input or output, or 2 for a wrong call. */
  public static void main(String[] args) {
    // picocli would load these classes at every start, and no option needs them.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Streams streams = Streams.ofProcess();
    streams.eraseIncubatorNotice();
    System.exit(run(streams, args));
  }

  static int run(Streams streams, String... args) {
    CommandLine line = parser(streams, commandsFor(args));
    if (args.length == 0) {
      line.usage(line.getErr());
      return Failures.WRONG_CALL;
    }
    try {
      return line.execute(args);
    } catch (VirtualMachineError e) {
      return Failures.report(e, streams);
    }
  }

  /** Returns a parser that knows every command. */
  CommandLine allCommands() {
    return parser(streams, COMMANDS);
  }

  private static CommandLine parser(Streams streams, List<Class<?>> commands) {
    CommandLine line = new CommandLine(new Main(streams));
    for (Class<?> command : commands) {
      line.addSubcommand(command);
    }
    return withHabits(line)
        .setOut(new PrintWriter(streams.out(), true, UTF_8))
        .setErr(new PrintWriter(streams.err(), true, UTF_8))
        .setParameterExceptionHandler((fault, _) -> Failures.report(Misuse.of(fault), streams))
        .setExecutionExceptionHandler((fault, _, _) -> Failures.report(fault, streams));
  }

  /** An argument that starts with @ is no file of arguments, and choices ignore case. */
  static CommandLine withHabits(CommandLine line) {
    return line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  /** Reading a command's annotations takes time, so only the one that was called is read. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> command : COMMANDS) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"sextant " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
