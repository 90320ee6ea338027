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
import scheddtop.feed.Inbox;
import scheddtop.feed.Rounds;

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
    int run(Wiring wiring) throws Stop, InterruptedException {
        Criteria criteria = wiring.criteria();
        try (Inbox inbox = wiring.poll(wiring.cadence(false), requireNonNull(file), caps.cap())) {
            Rounds rounds = new Rounds(inbox, criteria);
            Assessment first = Wiring.first(inbox, rounds, Optional.empty());
            wiring.host().warn("recording " + first.summary() + " to " + file);
            for (long made = 1; made < count && inbox.recordingFailure().isEmpty(); made++) {
                if (count != Repeats.ENDLESS) {
                    rounds.next();
                } else {
                    // With no end to count towards, nothing needs to be worked out or kept.
                    inbox.drain(sample -> {});
                    Thread.sleep(TICK_MILLIS);
                }
            }
            if (inbox.recordingFailure().isPresent()) {
                throw Stop.because(inbox.recordingFailure().get());
            }
        }
        return 0;
    }
}
