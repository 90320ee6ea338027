package scheddtop.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import scheddtop.cli.Quantities.Repeats;
import scheddtop.diagnosis.Assessment;
import scheddtop.feed.LiveMonitor;
import scheddtop.feed.ReportScheduler;

/** {@code scheddtop record}. */
@Command(
        name = "record",
        sortOptions = false,
        description = "Record the pool to a new file, with no screen, until interrupted.",
        footer = "%n--max-size 2G or --max-age 7d caps what is kept.")
final class RecordCommand extends Subcommand {
    private static final long TICK_MILLIS = 100;

    @Parameters(paramLabel = "FILE", description = "The file to create.")
    @Nullable
    Path file;

    @Option(names = "--count", paramLabel = "N", converter = Repeats.class, description = "Stop after N intervals.")
    long count = Repeats.ENDLESS;

    @Mixin
    CapOptions caps = new CapOptions();

    @Override
    int run(CommandContext context) throws ExitException, InterruptedException {
        try (LiveMonitor monitor = context.poll(context.pollInterval(false), requireNonNull(file), caps.cap(), false)) {
            ReportScheduler scheduler = context.scheduler(monitor);
            Assessment first = CommandContext.started(monitor, scheduler.first());
            context.process().warn("recording " + first.summary() + " to " + file);
            for (long made = 1; made < count && monitor.recordingFailure().isEmpty(); made++) {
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
}
