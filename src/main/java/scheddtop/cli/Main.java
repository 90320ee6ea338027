package scheddtop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import scheddtop.report.CheckResult;

/** The entry point: parses the command line, and turns whatever goes wrong into one line and an exit code. */
public final class Main {
    private static final String BUG = "this is a bug in scheddtop; please report it with what follows";

    private Main() {}

    public static void main(String[] arguments) {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        Thread.setDefaultUncaughtExceptionHandler((thread, problem) -> crash(problem, err));
        // No option needs these, and picocli takes long to look for them.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        System.exit(run(
                new ProcessEnvironment(
                        System.getenv(), System.in, new FileOutputStream(FileDescriptor.out), err, Preloader.begin()),
                arguments));
    }

    public static int run(ProcessEnvironment process, String... arguments) {
        return commandLine(process)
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
                    process.warn(BUG);
                    throw problem;
                })
                .execute(arguments);
    }

    static CommandLine commandLine(ProcessEnvironment process) {
        return new CommandLine(new WatchCommand(process))
                .setOut(new PrintWriter(new OutputStreamWriter(process.out(), UTF_8), true))
                .setErr(new PrintWriter(new OutputStreamWriter(process.err(), UTF_8), true))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpLongOptionsMaxWidth(24);
    }

    /** A monitoring plugin has its own way of saying that it could not do its job. */
    private static int stop(ProcessEnvironment process, CommandLine command, ExitException stop) {
        if (command.getCommand() instanceof CheckCommand && stop.exitCode() != 0) {
            CheckResult unknown = CheckResult.unknown(stop.reason());
            command.getOut().println(unknown.line());
            return unknown.exitCode();
        }
        if (!stop.reason().isEmpty()) {
            process.warn(stop.reason());
        }
        return stop.exitCode();
    }

    private static void crash(Throwable problem, PrintStream err) {
        if (problem instanceof OutOfMemoryError) {
            err.println("scheddtop: out of memory; give it more with SCHEDDTOP_JAVA_OPTS=-Xmx1g");
        } else {
            err.println("scheddtop: " + BUG);
            problem.printStackTrace(err);
        }
        System.exit(ExitException.NOTHING_TO_SHOW);
    }
}
