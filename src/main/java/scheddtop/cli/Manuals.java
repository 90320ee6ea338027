package scheddtop.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import scheddtop.show.terminal.Themes;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.text.Wrapping;

/** The manual page and the shell completions, made from the command definitions. */
public final class Manuals {
    private Manuals() {}

    /** Writes them under a directory that stands for {@code share}. The build runs this. */
    public static void main(String[] arguments) throws IOException {
        CommandLine line = Main.commandLine(new ProcessEnvironment(
                Map.of(), InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, () -> false));
        CommandSpec root = line.getCommandSpec();
        Path share = Path.of(arguments[0]);
        write(share.resolve("man/man1/scheddtop.1"), manPage(root));
        write(share.resolve("bash-completion/completions/scheddtop"), bash(root));
        write(share.resolve("zsh/vendor-completions/_scheddtop"), zsh(root));
    }

    static String allOptions(CommandSpec root) {
        StringBuilder text = new StringBuilder();
        Stream.concat(Stream.of(root), subcommands(root)).forEach(command -> {
            text.append(command.qualifiedName())
                    .append(": ")
                    .append(summary(command))
                    .append('\n');
            ownOptions(command)
                    .forEach(option -> text.append("  ")
                            .append(heading(option))
                            .append("\n      ")
                            .append(String.join("\n      ", Wrapping.lines(description(option), 73)))
                            .append('\n'));
            text.append('\n');
        });
        return text.toString();
    }

    private static String manPage(CommandSpec root) {
        StringBuilder page = new StringBuilder(".TH SCHEDDTOP 1 \"\" \"" + root.version()[0]
                + "\" \"User Commands\"\n.SH NAME\nscheddtop \\- monitor HTCondor schedds\n.SH SYNOPSIS\n");
        Arrays.stream(root.usageMessage().customSynopsis())
                .forEach(form -> page.append(roff(form.strip())).append("\n.br\n"));
        page.append(".SH DESCRIPTION\n")
                .append(roff(summary(root) + " FILE: "
                        + root.positionalParameters().get(0).description()[0]))
                .append("\n.SH OPTIONS\n");
        ownOptions(root).forEach(option -> page.append(manEntry(heading(option), description(option))));
        page.append(".SH COMMANDS\n");
        subcommands(root).forEach(command -> {
            page.append(".SS ")
                    .append(command.name())
                    .append(command.positionalParameters().stream()
                            .map(parameter -> " " + parameter.paramLabel())
                            .collect(joining("", "", "\n")))
                    .append(roff(summary(command)))
                    .append('\n');
            ownOptions(command).forEach(option -> page.append(manEntry(heading(option), description(option))));
        });
        page.append(".SH KEYS\n");
        KeyMap keys = new KeyMap(Map.of());
        Arrays.stream(Action.values())
                .forEach(action -> page.append(manEntry(String.join(" ", keys.keysOf(action)), action.description())));
        page.append(".SH EXAMPLES\n.nf\n");
        Arrays.stream(root.usageMessage().footer())
                .takeWhile(example -> !example.isEmpty())
                .forEach(example -> page.append(roff(example.strip())).append('\n'));
        return page.append(
                        ".fi\n.SH EXIT STATUS\n0 when anything could be shown, 1 when nothing could, 2 for wrong usage.\n.SH FILES\n")
                .append(manEntry(
                        "$XDG_CONFIG_HOME/scheddtop/config.toml",
                        "Settings. The themes directory beside it holds your own themes."))
                .append(".SH SEE ALSO\ncondor_top(1), condor_status(1), and the manual in share/doc/scheddtop.\n")
                .toString();
    }

    private static String manEntry(String heading, String text) {
        return ".TP\n\\fB" + roff(heading) + "\\fR\n" + roff(text) + "\n";
    }

    private static String roff(String text) {
        return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
    }

    /** Picocli's own script would leave out the options that the short help hides. */
    private static String bash(CommandSpec root) {
        String commands = subcommands(root).map(CommandSpec::name).collect(joining(" "));
        StringBuilder script =
                new StringBuilder("_scheddtop() {\n  local word command= current=${COMP_WORDS[COMP_CWORD]} choices\n"
                        + "  for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n    case $word in "
                        + commands.replace(' ', '|') + ") command=$word ;; esac\n  done\n"
                        + "  case $command:${COMP_WORDS[COMP_CWORD-1]} in\n");
        Stream.concat(subcommands(root), Stream.of(root)).forEach(command -> {
            String prefix = command.parent() == null ? "" : command.name();
            command.options().stream()
                    .filter(option -> option.arity().max() > 0)
                    .forEach(option -> script.append(Arrays.stream(option.names())
                                    .map(name -> prefix + ":" + name)
                                    .collect(joining("|", "    ", ")")))
                            .append(" choices='")
                            .append(choices(option))
                            .append("' ;;\n"));
            String names =
                    command.options().stream().map(OptionSpec::longestName).collect(joining(" "));
            script.append("    ")
                    .append(prefix)
                    .append(":*) [[ $current == -* ]] && choices='")
                    .append(names)
                    .append("' || choices='")
                    .append(prefix.isEmpty() ? commands : "")
                    .append("' ;;\n");
        });
        return script.append(
                        "  esac\n  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$current\")\n}\ncomplete -o default -F _scheddtop scheddtop\n")
                .toString();
    }

    private static String zsh(CommandSpec root) {
        StringBuilder script = new StringBuilder("#compdef scheddtop\n\ncase ${words[2]} in\n");
        subcommands(root)
                .forEach(command -> script.append("  ")
                        .append(command.name())
                        .append(")\n")
                        .append(zshArguments(command, "'*:file:_files'")));
        String commands = subcommands(root).map(CommandSpec::name).collect(joining(" "));
        return script.append("  *)\n")
                .append(zshArguments(
                        root, "'*: : _alternative \"commands:command:(" + commands + ")\" \"files:file:_files\"'"))
                .append("esac\n")
                .toString();
    }

    private static String zshArguments(CommandSpec command, String rest) {
        return command.options().stream()
                .map(option -> {
                    String action = option.paramLabel().equals("FILE")
                            ? "_files"
                            : choices(option).isEmpty() ? " " : "(" + choices(option) + ")";
                    String value = option.arity().max() == 0 ? "" : ":" + option.paramLabel() + ":" + action;
                    return "'" + (option.isMultiValue() ? "*" : "") + option.longestName() + "["
                            + description(option)
                                    .replaceAll("[\\[\\]:]", "\\\\$0")
                                    .replace("'", "'\\''") + "]" + value + "'";
                })
                .collect(joining(" \\\n      ", "    _arguments \\\n      ", " \\\n      " + rest + " ;;\n"));
    }

    private static String choices(OptionSpec option) {
        if (option.type().isEnum()) {
            return Arrays.stream(option.type().getEnumConstants())
                    .map(Object::toString)
                    .collect(joining(" "));
        }
        return option.paramLabel().equals("THEME") ? String.join(" ", Themes.BUNDLED) : "";
    }

    private static Stream<CommandSpec> subcommands(CommandSpec root) {
        return root.subcommands().values().stream().map(CommandLine::getCommandSpec);
    }

    private static Stream<OptionSpec> ownOptions(CommandSpec command) {
        return command.options().stream().filter(option -> !option.inherited());
    }

    private static String heading(OptionSpec option) {
        return String.join(", ", option.names()) + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    }

    private static String summary(CommandSpec command) {
        return command.usageMessage().description()[0];
    }

    private static String description(OptionSpec option) {
        return option.description()[0];
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, text);
    }
}
