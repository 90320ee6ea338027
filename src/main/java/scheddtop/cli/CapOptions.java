package scheddtop.cli;

import java.time.Duration;
import picocli.CommandLine.Option;
import scheddtop.recording.Recorder;

/** How much an unattended recording keeps. */
final class CapOptions {
    private static final long SMALLEST_BYTES = 100 << 10;

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            hidden = true,
            converter = Quantities.Size.class,
            description = "Keep a recording under this size, such as 2G, as FILE and FILE.old together.")
    long bytes = Recorder.Cap.NONE.bytes();

    @Option(
            names = "--max-age",
            paramLabel = "TIME",
            hidden = true,
            converter = Quantities.Span.class,
            description = "Keep no more of a recording than this, such as 7d, as FILE and FILE.old together.")
    Duration age = Duration.ofMillis(Recorder.Cap.NONE.millis());

    boolean isGiven() {
        return bytes != Recorder.Cap.NONE.bytes() || age.toMillis() != Recorder.Cap.NONE.millis();
    }

    Recorder.Cap cap() throws ExitException {
        if (bytes < SMALLEST_BYTES) {
            throw ExitException.usage("--max-size must be at least 100K");
        }
        return new Recorder.Cap(bytes, age.toMillis());
    }
}
