package scheddtop.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import scheddtop.cli.CommandContext.Lifetime;
import scheddtop.cli.Quantities.Repeats;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.feed.LiveMonitor;
import scheddtop.feed.ReportScheduler;
import scheddtop.store.recording.RecordingDirectory;
import scheddtop.text.FileProblem;

/** {@code scheddtop record}. */
@Command(
        name = "record",
        sortOptions = false,
        description = "Record the pool with no screen: to a new FILE, or into DIR/ across restarts.",
        footer = "%n--max-size 2G or --max-age 7d caps what is kept.")
final class RecordCommand extends Subcommand {
    private static final long TICK_MILLIS = 500;

    @Parameters(paramLabel = "FILE|DIR/", description = "The file to create, or the directory to keep recording into.")
    String target = "";

    @Option(names = "--count", paramLabel = "N", converter = Repeats.class, description = "Stop after N intervals.")
    long count = Repeats.ENDLESS;

    @Mixin
    CapOptions caps = new CapOptions();

    @Override
    int run(CommandContext context) throws ExitException, InterruptedException {
        Path path = Path.of(target);
        if (target.endsWith("/")) {
            create(new RecordingDirectory(path));
        }
        boolean resumes = Files.isDirectory(path);
        try (LiveMonitor monitor =
                context.poll(context.pollInterval(false), path, caps.cap(), Lifetime.ofCount(count))) {
            ReportScheduler scheduler = context.scheduler(monitor);
            PoolStatus first = CommandContext.started(monitor, scheduler.first(), Lifetime.ofCount(count));
            context.process().warn("recording " + first.summary() + " to " + target);
            Warnings warnings = new Warnings(context.process());
            for (long made = 1;
                    made < count && (resumes || monitor.recordingFailure().isEmpty());
                    made++) {
                CommandContext.started(monitor, first, Lifetime.ofCount(count));
                warnings.update(monitor.problems());
                if (count != Repeats.ENDLESS) {
                    scheduler.next();
                } else {
                    Thread.sleep(TICK_MILLIS);
                }
            }
            if (monitor.recordingFailure().isPresent()) {
                throw ExitException.because(monitor.recordingFailure().get());
            }
        }
        return 0;
    }

    private static void create(RecordingDirectory directory) throws ExitException {
        try {
            directory.create();
        } catch (IOException e) {
            throw ExitException.because("cannot make the directory " + directory.path() + ": " + FileProblem.of(e));
        }
    }
}
