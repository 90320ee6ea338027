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
import scheddtop.recording.RecentPast;
import scheddtop.sample.Sample;
import scheddtop.stats.Metric;
import scheddtop.stats.Unit;
import scheddtop.text.FileProblem;
import scheddtop.ui.Feed;
import scheddtop.ui.Moment;

/** A running pool, for the screen. */
public final class LiveFeed implements Feed {
    private static final List<Duration> DELAYS = Stream.of(
                    500, 1000, 2000, 3000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000)
            .map(Duration::ofMillis)
            .toList();

    private static final long LONGEST_INTAKE_NANOS = 3_000_000;

    private final Inbox inbox;
    private final Monitor monitor;
    private final RecentPast recentPast = new RecentPast();
    private final Consumer<Sample> intake;
    private final boolean alwaysAllSlots;

    public LiveFeed(Inbox inbox, Criteria criteria, boolean alwaysAllSlots) {
        this.inbox = inbox;
        this.monitor = new Monitor(criteria);
        this.intake = recentPast.andThen(monitor::accept);
        this.alwaysAllSlots = alwaysAllSlots;
    }

    @Override
    public boolean advance() {
        return inbox.drain(intake, LONGEST_INTAKE_NANOS);
    }

    @Override
    public Assessment assessment() {
        return monitor.assess(inbox.pool().now());
    }

    @Override
    public String title() {
        return inbox.pool().name();
    }

    @Override
    public String pace() {
        return (inbox.isRecording() ? "● recording, " : "") + "every "
                + Unit.fixed(inbox.pool().delay().toMillis() / 1000.0, 2).replaceFirst("\\.?0+$", "") + " s";
    }

    @Override
    public void adjust(int direction) {
        Duration current = inbox.pool().delay();
        DELAYS.stream()
                .filter(delay -> Integer.signum(delay.compareTo(current)) == direction)
                .min(Comparator.comparing(delay -> delay.minus(current).abs()))
                .ifPresent(inbox.pool()::setDelay);
    }

    @Override
    public String notice() {
        return inbox.recordingFailure().orElse("");
    }

    @Override
    public void chart(Metric metric) {
        monitor.chart(metric);
    }

    @Override
    public Optional<String> obstacle() {
        return inbox.obstacle();
    }

    @Override
    public void showSlots(boolean shown) {
        inbox.pool().countAllSlots(shown || alwaysAllSlots);
    }

    @Override
    public String save() {
        long now = inbox.pool().now();
        Path file = Path.of(
                "scheddtop-" + Moment.date(now) + "-" + Moment.clock(now).replace(":", "") + ".rec");
        try {
            recentPast.save(file);
            return "Saved " + file + " here; scheddtop FILE replays it.";
        } catch (IOException e) {
            return "Could not save " + file.toAbsolutePath() + ": " + FileProblem.of(e) + ".";
        }
    }
}
