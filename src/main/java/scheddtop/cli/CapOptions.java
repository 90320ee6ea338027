package scheddtop.cli;

import java.time.Duration;
import picocli.CommandLine.Option;
import scheddtop.store.recording.Recorder;

/** How much an unattended recording keeps. */
final class CapOptions {
    private static final long SMALLEST_BYTES = 100 << 10;

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            hidden = true,
            converter = Quantities.Size.class,
            description =
                    "Keep at most this much, such as 500M. Default: 2G in a directory. A file is kept as FILE and FILE.old together.")
    long bytes = Recorder.Cap.NONE.bytes();

    @Option(
            names = "--max-age",
            paramLabel = "TIME",
            hidden = true,
            converter = Quantities.Span.class,
            description = "Keep at most this long, such as 7d. Default: 14d in a directory.")
    Duration age = Duration.ofMillis(Recorder.Cap.NONE.millis());

    Recorder.Cap cap() throws ExitException {
        if (bytes < SMALLEST_BYTES) {
            throw ExitException.usage("--max-size must be at least 100K");
        }
        return new Recorder.Cap(bytes, age.toMillis());
    }
}
