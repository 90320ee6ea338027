package scheddtop.feed;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.measure.stats.Metric;
import scheddtop.sample.DaemonId;
import scheddtop.store.recording.PrivateFile;
import scheddtop.text.FileProblem;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;

/** A running pool, for the screen. */
public final class LiveFeed implements Feed {
    private static final List<Duration> DELAYS = Stream.of(
                    500, 1000, 2000, 3000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000)
            .map(Duration::ofMillis)
            .toList();

    private final LiveMonitor monitor;
    private final boolean alwaysAllSlots;
    private PoolStatus shown;

    public LiveFeed(LiveMonitor monitor, boolean alwaysAllSlots) {
        this.monitor = monitor;
        this.alwaysAllSlots = alwaysAllSlots;
        this.shown = monitor.published();
    }

    @Override
    public boolean advance() {
        long before = shown.time();
        shown = monitor.published();
        return shown.time() != before;
    }

    @Override
    public PoolStatus poolStatus() {
        return shown;
    }

    @Override
    public String title() {
        return monitor.pool().name();
    }

    @Override
    public String pace() {
        return (monitor.isRecording() ? "● recording, " : "") + "every "
                + Unit.fixed(monitor.pool().delay().toMillis() / 1000.0, 2).replaceFirst("\\.?0+$", "") + " s";
    }

    @Override
    public void adjust(int direction) {
        Duration current = monitor.pool().delay();
        DELAYS.stream()
                .filter(delay -> Integer.signum(delay.compareTo(current)) == direction)
                .min(Comparator.comparing(delay -> delay.minus(current).abs()))
                .ifPresent(monitor.pool()::setDelay);
    }

    @Override
    public String notice() {
        return String.join("; ", monitor.problems());
    }

    @Override
    public void ask(DaemonId daemon) {
        monitor.ask(daemon);
    }

    @Override
    public void chart(Metric metric) {
        monitor.chart(metric);
    }

    @Override
    public Optional<String> startupError() {
        return monitor.startupError();
    }

    @Override
    public void showSlots(boolean shown) {
        monitor.pool().countAllSlots(shown || alwaysAllSlots);
    }

    @Override
    public String save() {
        long now = monitor.pool().now();
        Path file = Path.of("scheddtop-" + TimeFormat.date(now) + "-"
                + TimeFormat.clock(now).replace(":", "") + ".rec");
        try (OutputStream out = PrivateFile.create(file)) {
            out.write(monitor.recentRecording());
            return "Saved " + file + " here; scheddtop FILE replays it.";
        } catch (IOException e) {
            return "Could not save " + file.toAbsolutePath() + ": " + FileProblem.of(e) + ".";
        }
    }

    @Override
    public boolean hasRecalled() {
        return monitor.hasRecalled();
    }
}
