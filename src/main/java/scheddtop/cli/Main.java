package scheddtop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import scheddtop.show.report.CheckResult;
import scheddtop.text.FileProblem;

/** The entry point: parses the command line, and turns whatever goes wrong into one line and an exit code. */
public final class Main {
    private static final String BUG = "this is a bug in scheddtop; please report it with what follows";

    private static final List<String> COMMANDS = List.of("why", "report", "record", "pick", "check", "doctor");

    private Main() {}

    public static void main(String[] arguments) {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // The launcher says which it is, since the JVM may fail before the arguments are parsed.
        boolean check = Boolean.getBoolean("scheddtop.plugin");
        Thread.setDefaultUncaughtExceptionHandler((thread, problem) -> crash(problem, err, check));
        // No option needs these, and picocli takes long to look for them.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        System.exit(run(
                new ProcessEnvironment(
                        System.getenv(), System.in, new FileOutputStream(FileDescriptor.out), err, Preloader.begin()),
                arguments));
    }

    public static int run(ProcessEnvironment process, String... arguments) {
        CommandLine root = new CommandLine(new WatchCommand(process));
        return withCommands(root, process, commandsFor(root, List.of(arguments)))
                .setParameterExceptionHandler((problem, given) -> {
                    String reason = String.valueOf(problem.getMessage()).replaceAll("\\s+", " ");
                    return stop(
                            process,
                            problem.getCommandLine(),
                            ExitException.usage(Character.toLowerCase(reason.charAt(0)) + reason.substring(1)
                                    + "; see scheddtop --help"));
                })
                .setExecutionExceptionHandler((problem, command, parsed) -> {
                    if (problem instanceof ExitException stop) {
                        return stop(process, command, stop);
                    }
                    if (problem instanceof InvalidPathException name) {
                        return stop(process, command, ExitException.usage(FileProblem.of(name)));
                    }
                    process.warn(BUG);
                    problem.printStackTrace(process.err());
                    return command.getCommand() instanceof CheckCommand
                            ? stop(process, command, ExitException.because(BUG))
                            : ExitException.NOTHING_TO_SHOW;
                })
                .execute(arguments);
    }

    /** Picocli is slow to set up a command, so it gets only those that are named, unless a list of them may be printed. */
    private static List<String> commandsFor(CommandLine root, List<String> arguments) {
        boolean help = arguments.stream().anyMatch(argument -> argument.matches("-[a-zA-Z]*h[a-zA-Z]*|--help"));
        return COMMANDS.stream()
                .filter(name -> help || name.equals(commandIn(root, arguments)))
                .toList();
    }

    /** The first word that is neither an option nor an option's value; empty if there is none. */
    private static String commandIn(CommandLine root, List<String> arguments) {
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            OptionSpec option = root.getCommandSpec().optionsMap().get(word);
            if (!word.matches("-.+")) {
                return word;
            }
            if (option != null && option.arity().max() > 0 && words.hasNext()) {
                words.next();
            }
        }
        return "";
    }

    private static Subcommand subcommand(String name) {
        return switch (name) {
            case "why" -> new WhyCommand();
            case "report" -> new ReportCommand();
            case "record" -> new RecordCommand();
            case "pick" -> new PickCommand();
            case "check" -> new CheckCommand();
            default -> new DoctorCommand();
        };
    }

    static CommandLine commandLine(ProcessEnvironment process) {
        return withCommands(new CommandLine(new WatchCommand(process)), process, COMMANDS);
    }

    private static CommandLine withCommands(CommandLine root, ProcessEnvironment process, List<String> commands) {
        commands.forEach(name -> root.addSubcommand(subcommand(name)));
        return root.setOut(new PrintWriter(new OutputStreamWriter(process.out(), UTF_8), true))
                .setErr(new PrintWriter(new OutputStreamWriter(process.err(), UTF_8), true))
                .registerConverter(Path.class, Main::path)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpLongOptionsMaxWidth(24);
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(FileProblem.of(e));
        }
    }

    /** A monitoring plugin has its own way of saying that it could not do its job. */
    private static int stop(ProcessEnvironment process, CommandLine command, ExitException stop) {
        if (isCheck(command) && stop.exitCode() != 0) {
            CheckResult unknown = CheckResult.unknown(stop.reason());
            command.getOut().println(unknown.line());
            return unknown.exitCode();
        }
        if (!stop.reason().isEmpty()) {
            process.warn(stop.reason());
        }
        return stop.exitCode();
    }
    /** A mistake before the command's name is reported by the main command, which has not reached that name. */
    private static boolean isCheck(CommandLine command) {
        return command.getCommand() instanceof CheckCommand
                || (command.getParent() == null
                        && command.getParseResult() != null
                        && commandIn(command, command.getParseResult().originalArgs())
                                .equals("check"));
    }

    private static void crash(Throwable problem, PrintStream err, boolean check) {
        String reason = !(problem instanceof OutOfMemoryError)
                ? BUG
                : String.valueOf(problem.getMessage()).contains("native thread")
                        ? "cannot start a thread; raise ulimit -u or ulimit -v"
                        : "out of memory; give it more with SCHEDDTOP_JAVA_OPTS=-Xmx1g";
        err.println("scheddtop: " + reason);
        if (!(problem instanceof OutOfMemoryError)) {
            problem.printStackTrace(err);
        }
        if (check) {
            System.out.println(CheckResult.unknown(reason).line());
        }
        System.exit(check ? CheckResult.unknown(reason).exitCode() : ExitException.NOTHING_TO_SHOW);
    }
}
