package io.sextant.cli.option;

import io.sextant.metric.Metrics;
import io.sextant.pivot.PivotSelectors;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Gives a command an option for each setting of its operation, and reads their values back. */
public record SettingOptions(Operation operation) {
  /** Adds the options to {@code command}. Those that are not {@code shown} stay out of the help. */
  public void addTo(CommandSpec command, Predicate<Setting<?>> shown) {
    command.usageMessage().sortOptions(false);
    int order = 0;
    for (Setting<?> setting : Setting.all()) {
      if (setting.appliesTo(operation)) {
        String[] help = OptionHelp.of(setting, operation).split(":", 2);
        OptionSpec.Builder option =
            OptionSpec.builder(names(setting))
                .description(help[1])
                .order(order++)
                .hidden(!shown.test(setting));
        if (setting.isFlag()) {
          option.type(Boolean.class).arity("0").negatable(setting.name().endsWith("header"));
        } else {
          option
              .type(setting.isList() ? String[].class : String.class)
              .arity("1")
              .paramLabel(help[0]);
          option.completionCandidates(() -> choices(setting).iterator());
        }
        command.addOption(option.build());
      }
    }
  }

  private static String[] names(Setting<?> setting) {
    String flag = "--" + setting.name().replace('_', '-');
    if (setting == Setting.K || setting == Setting.RADIUS) {
      return setting == Setting.K ? new String[] {"-k"} : new String[] {"-r", flag};
    }
    return flag.startsWith("--right-") && setting != Setting.RIGHT_KEEP
        ? new String[] {flag, flag.replace("right", "query")}
        : new String[] {flag};
  }

  private static List<String> choices(Setting<?> setting) {
    if (setting == Setting.METRIC) {
      return Metrics.catalogue().stream().map(Metrics.Description::name).toList();
    } else if (setting == Setting.PIVOT_SELECTION) {
      return PivotSelectors.all().stream().map(String::valueOf).toList();
    }
    return setting == Setting.MATRIX ? List.of("mpam") : setting.choices();
  }

  /** Returns the settings that the parsed options give. */
  public Spec read(ParseResult parsed) {
    Spec spec = Spec.empty();
    for (Setting<?> setting : Setting.all()) {
      OptionSpec option =
          setting.appliesTo(operation) ? parsed.matchedOption(names(setting)[0]) : null;
      if (option != null) {
        for (String text :
            setting.isFlag()
                ? List.of(option.<Object>getValue().toString())
                : option.originalStringValues()) {
          spec = spec.withText(setting, text);
        }
      }
    }
    return spec;
  }

  /** Words the settings and operations that a message names as options and commands. */
  public String reword(String message) {
    return Setting.reword(
        message,
        (name, rest) -> {
          if (rest.equals("()")) {
            return "'sextant " + name.replace('_', ' ') + "'";
          }
          String[] names = names(Setting.named(name));
          String flag =
              names[
                  (operation == Operation.JOIN || operation == Operation.PROFILE)
                          && name.startsWith("right_")
                      ? 0
                      : names.length - 1];
          return switch (rest) {
            case "", "=true" -> flag;
            case "=false" -> "--no-" + flag.substring(2);
            case "=" -> flag + " ''";
            default -> flag + " " + rest.substring(1);
          };
        });
  }

  /** Makes a parser ignore case, and take no argument that starts with @ for a file's name. */
  public static CommandLine configure(CommandLine parser) {
    return parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }
}
