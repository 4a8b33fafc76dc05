package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.cli.option.ParseErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/**
 * Prints a script that holds all the words, so that completing starts no JVM. picocli's generator
 * would take the value in {@code --plan pivots} for a command, and change the settings of zsh.
 */
@Command(
    name = "completion",
    description = "Print a script that makes the Tab key complete commands and options.",
    footer = {
      "%nExamples, for ~/.bashrc and ~/.zshrc:",
      "  source <(sextant completion bash 2>/dev/null)",
      "  source <(sextant completion zsh 2>/dev/null)"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class CompletionCommand implements Callable<Integer> {
  /** Both shells read this part. */
  private static final String CHOICES =
      """
      # Prints what may follow a command, or a command and an option. A lone - stands for any option.
      _sextant_words() {
        case $1 in
      CASES  esac
      }

      # Prints the choices for the word $1, which follows the other arguments.
      _sextant_choices() {
        local current=$1 command=sextant previous='' word
        shift
        for word in "$@"; do
          case " $(_sextant_words "$command") " in
            *" $word "*) [ "$word" = help ] || command="$command $word" ;;
          esac
          [ "$word" = '=' ] || previous=$word
        done
        case $current,$previous in
          -*) _sextant_words "$command -" ;;
          *,-?*) _sextant_words "$command $previous" ;;
          *) _sextant_words "$command" ;;
        esac
      }

      """;

  enum Shell {
    BASH(
        "# Completion of sextant for bash.\n",
        """
        _sextant() {
          local IFS=$' \\t\\n' current=$2
          COMPREPLY=($(compgen -W "$(_sextant_choices "$current" "${COMP_WORDS[@]:1:COMP_CWORD-1}")" -- "$current"))
        }
        complete -o default -F _sextant sextant
        """),
    ZSH(
        "#compdef sextant\n",
        """
        _sextant() {
          local -a before=("${(@)words[2,CURRENT-1]}")
          compset -P 1 '--*=' && before+=("${IPREFIX%=}")
          compadd -- $(_sextant_choices "$PREFIX" "${before[@]}") || _files
        }
        if [[ ${funcstack[1]} == _sextant ]]; then
          _sextant "$@"
        else
          (( ${+functions[compdef]} )) || { autoload -Uz compinit && compinit }
          compdef _sextant sextant
        fi
        """);

    private final String head;
    private final String tail;

    Shell(String head, String tail) {
      this.head = head;
      this.tail = tail;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @ParentCommand Main main;

  @Parameters(paramLabel = "SHELL", description = "One of ${COMPLETION-CANDIDATES}.")
  Shell shell;

  @Override
  public Integer call() throws IOException {
    StringBuilder cases = new StringBuilder();
    addCases(main.allCommands().getCommandSpec(), cases);
    main.streams
        .out()
        .write((shell.head + CHOICES.replace("CASES", cases) + shell.tail).getBytes(UTF_8));
    return 0;
  }

  private static void addCases(CommandSpec command, StringBuilder cases) {
    String name = command.qualifiedName();
    addCase(name, command.subcommands().keySet(), cases);
    addCase(name + " -", ParseErrors.optionsOf(command), cases);
    for (ArgSpec positional : command.positionalParameters()) {
      addCase(name, declaredValues(positional), cases);
    }
    for (OptionSpec option : command.options()) {
      for (String spelling : option.names()) {
        addCase(name + " " + spelling, declaredValues(option), cases);
      }
    }
    for (CommandLine below : command.subcommands().values()) {
      addCases(below.getCommandSpec(), cases);
    }
  }

  private static void addCase(String before, Iterable<?> choices, StringBuilder cases) {
    List<String> words = new ArrayList<>();
    choices.forEach(choice -> words.add(choice.toString()));
    if (!words.isEmpty()) {
      cases.append("    '" + before + "') echo '" + String.join(" ", words) + "' ;;\n");
    }
  }

  private static Iterable<String> declaredValues(ArgSpec argument) {
    return Objects.requireNonNullElse(argument.completionCandidates(), List.of());
  }
}
