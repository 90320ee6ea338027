package scheddtop.feed;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.recording.RecentSamples;
import scheddtop.sample.Sample;
import scheddtop.stats.Metric;
import scheddtop.text.FileProblem;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;

/** A running pool, for the screen. */
public final class LiveFeed implements Feed {
    private static final List<Duration> DELAYS = Stream.of(
                    500, 1000, 2000, 3000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000)
            .map(Duration::ofMillis)
            .toList();

    private static final long LONGEST_INTAKE_NANOS = 3_000_000;

    private final SampleQueue queue;
    private final Monitor monitor;
    private final RecentSamples recentSamples = new RecentSamples();
    private final Consumer<Sample> intake;
    private final boolean alwaysAllSlots;

    public LiveFeed(SampleQueue queue, Criteria criteria, boolean alwaysAllSlots) {
        this.queue = queue;
        this.monitor = new Monitor(criteria);
        this.intake = recentSamples.andThen(monitor::accept);
        this.alwaysAllSlots = alwaysAllSlots;
    }

    @Override
    public boolean advance() {
        return queue.drain(intake, LONGEST_INTAKE_NANOS);
    }

    @Override
    public Assessment assessment() {
        return monitor.assess(queue.pool().now());
    }

    @Override
    public String title() {
        return queue.pool().name();
    }

    @Override
    public String pace() {
        return (queue.isRecording() ? "● recording, " : "") + "every "
                + Unit.fixed(queue.pool().delay().toMillis() / 1000.0, 2).replaceFirst("\\.?0+$", "") + " s";
    }

    @Override
    public void adjust(int direction) {
        Duration current = queue.pool().delay();
        DELAYS.stream()
                .filter(delay -> Integer.signum(delay.compareTo(current)) == direction)
                .min(Comparator.comparing(delay -> delay.minus(current).abs()))
                .ifPresent(queue.pool()::setDelay);
    }

    @Override
    public String notice() {
        return queue.recordingFailure().orElse("");
    }

    @Override
    public void chart(Metric metric) {
        monitor.chart(metric);
    }

    @Override
    public Optional<String> startupError() {
        return queue.startupError();
    }

    @Override
    public void showSlots(boolean shown) {
        queue.pool().countAllSlots(shown || alwaysAllSlots);
    }

    @Override
    public String save() {
        long now = queue.pool().now();
        Path file = Path.of("scheddtop-" + TimeFormat.date(now) + "-"
                + TimeFormat.clock(now).replace(":", "") + ".rec");
        try {
            recentSamples.save(file);
            return "Saved " + file + " here; scheddtop FILE replays it.";
        } catch (IOException e) {
            return "Could not save " + file.toAbsolutePath() + ": " + FileProblem.of(e) + ".";
        }
    }
}
