package scheddtop.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import scheddtop.cli.Quantities.Repeats;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.feed.ReportScheduler;
import scheddtop.feed.SampleQueue;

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
        Criteria criteria = context.criteria();
        try (SampleQueue queue = context.poll(context.pollInterval(false), requireNonNull(file), caps.cap())) {
            ReportScheduler scheduler = new ReportScheduler(queue, criteria);
            Assessment first = CommandContext.first(queue, scheduler, Optional.empty());
            context.process().warn("recording " + first.summary() + " to " + file);
            for (long made = 1; made < count && queue.recordingFailure().isEmpty(); made++) {
                if (count != Repeats.ENDLESS) {
                    scheduler.next();
                } else {
                    // With no end to count towards, nothing needs to be worked out or kept.
                    queue.drain(sample -> {});
                    Thread.sleep(TICK_MILLIS);
                }
            }
            if (queue.recordingFailure().isPresent()) {
                throw ExitException.because(queue.recordingFailure().get());
            }
        }
        return 0;
    }
}
