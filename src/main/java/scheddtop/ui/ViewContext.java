package scheddtop.ui;

import static java.lang.Double.NaN;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import scheddtop.accounting.Breakdown;
import scheddtop.accounting.Interval;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Finding;
import scheddtop.feed.Feed;
import scheddtop.feed.Playback;
import scheddtop.history.Aggregate;
import scheddtop.history.TimeAxis;
import scheddtop.history.Window;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.text.TimeFormat;

/** What a view draws from: the assessment, seen through the user's choices of daemon and moment. */
public record ViewContext(
        Assessment assessment, Map<DaemonId, String> names, UiState state, Preferences preferences, Feed feed) {
    public long now() {
        return assessment.time();
    }

    public List<Daemon> daemons() {
        return assessment.daemons();
    }

    public String name(DaemonId daemon) {
        return names.getOrDefault(daemon, daemon.shortName());
    }

    /** The selected daemon; nothing if all are selected together. */
    public Optional<Daemon> selected() {
        return state.selected().flatMap(this::daemon);
    }

    public Optional<Daemon> daemon(DaemonId id) {
        return daemons().stream().filter(daemon -> daemon.id().equals(id)).findAny();
    }

    /** The selected daemon, or all of them. */
    public List<Daemon> subjects() {
        return selected().map(List::of).orElse(daemons());
    }

    public String subjectName() {
        return selected().map(daemon -> name(daemon.id())).orElse("all");
    }

    /** Such as " at 14:02:31" while the time cursor is set, else empty. */
    public String when() {
        OptionalLong cursor = state.cursor().time();
        return cursor.isPresent() ? " at " + TimeFormat.clock(cursor.getAsLong()) : "";
    }

    public boolean isLookingBack() {
        return state.cursor().time().orElse(now()) < now();
    }

    /** Whether the cursor stands outside a daemon's last interval, where only its history can answer. */
    public boolean isPast(Daemon daemon) {
        OptionalLong cursor = state.cursor().time();
        Interval last = daemon.interval();
        Sample.Reading reading = daemon.reading();
        long latest = last != null ? last.change().before().time() : reading != null ? reading.time() - 1 : now();
        return isLookingBack()
                && (cursor.getAsLong() <= latest || !daemon.state().answers());
    }

    /** A metric at the cursor, or now. */
    public double value(Metric metric, Daemon daemon) {
        if (!isPast(daemon)) {
            return metric.read(daemon, now());
        }
        return daemon.history()
                .at(state.cursor().time().orElseThrow())
                .map(bucket -> daemon.history().value(bucket, metric))
                .orElse(NaN);
    }

    /** A metric of several daemons together. */
    public double total(Metric metric, List<Daemon> daemons) {
        return metric.totalOf(
                daemons,
                daemon -> metric.isFleeting() && daemons.size() > 1 && isStale(daemon) ? NaN : value(metric, daemon));
    }

    /** Whether the figures shown for a daemon are its last before it stopped answering. */
    public boolean isStale(Daemon daemon) {
        return !daemon.state().answers() && !isPast(daemon);
    }

    /** Where a daemon's time went in the window that ends at the cursor, or now. */
    public Optional<Breakdown> breakdown(Daemon daemon, Window window) {
        if (!isPast(daemon) || window == Window.LIFETIME) {
            return daemon.over(window).map(Interval::breakdown);
        }
        long cursor = state.cursor().time().orElseThrow();
        return daemon.history().breakdown(cursor - Math.max(1, window.millis()), cursor);
    }

    /** The same for the selected daemon, or for all that answer. */
    public Optional<Breakdown> breakdown(Window window) {
        return breakdown(subjects(), window);
    }

    public Optional<Breakdown> breakdown(List<Daemon> subjects, Window window) {
        return Breakdown.sum(subjects.stream()
                .filter(daemon -> subjects.size() == 1 || !isStale(daemon))
                .flatMap(daemon -> breakdown(daemon, window).stream())
                .toList());
    }

    /** The same interval with every counter in it, if the cursor is not too far back for that. */
    public Optional<Interval> interval(Daemon daemon, Window window) {
        return isPast(daemon)
                ? daemon.baselines().over(window, state.cursor().time().orElseThrow())
                : daemon.over(window);
    }

    /** Why there is no breakdown to show. */
    public String whyNoBreakdown() {
        if (daemons().isEmpty()) {
            return whyEmpty();
        }
        return isPast(subjects().get(0))
                ? "Nothing was measured" + when() + ": there is a gap here."
                : subjects().get(0).whyNoBreakdown();
    }

    /** Why there is no daemon to show. */
    public String whyEmpty() {
        if (!assessment.ruledOut().isEmpty()) {
            return "--constraint rules out all " + assessment.ruledOut().size() + " of them.";
        }
        return assessment.pools().isEmpty()
                ? "Asking " + feed.title() + "…"
                : "The collector lists none yet. They appear here as they report to it.";
    }

    /** The identity of this monitor at the daemons shown. */
    public String identity() {
        return daemons().isEmpty() ? "" : subjects().get(0).poll().identity();
    }

    /** A metric over time, for several daemons together. */
    public double[] series(Metric metric, List<Daemon> daemons, TimeAxis axis) {
        return series(daemons, axis, metric.total(), daemon -> daemon.history().series(metric, axis));
    }

    public double[] series(List<Daemon> daemons, TimeAxis axis, Aggregate total, Function<Daemon, double[]> read) {
        double[] combined = axis.blank();
        for (Daemon daemon : daemons) {
            double[] values = read.apply(daemon);
            int last = lastColumn(daemon, axis);
            for (int column = 0; column <= Math.min(axis.columns() - 1, axis.columnOf(now())); column++) {
                combined[column] = total.of(combined[column], values[Math.min(column, last)]);
            }
        }
        return combined;
    }

    /** The column whose value holds up to now. The time since the latest poll is no gap, while the daemon answers. */
    public int lastColumn(Daemon daemon, TimeAxis axis) {
        Sample.Reading reading = daemon.reading();
        int column = reading == null || !daemon.state().answers() ? -1 : axis.columnOf(reading.time());
        return column < 0 ? axis.columns() : column;
    }

    /** An axis for a small trend: about one sample to a column, ending at the cursor or now. */
    public TimeAxis recent(int columns) {
        long seconds = daemons().stream()
                .mapToDouble(daemon -> daemon.inInterval(Interval::seconds))
                .filter(Double::isFinite)
                .limit(5)
                .mapToLong(Math::round)
                .min()
                .orElse(1);
        return TimeAxis.ending(state.cursor().time().orElse(now()), Math.max(1, seconds) * 1000 * columns, columns);
    }

    /** When the history of some daemons begins. */
    public long earliest(List<Daemon> daemons) {
        return daemons.stream()
                .flatMapToLong(daemon -> daemon.history().start().stream())
                .min()
                .orElse(now());
    }

    /** Findings, present and past; in a replay, those that lie ahead too. */
    public List<Finding> timeline() {
        Stream<Finding> ahead = feed.playback().stream()
                .flatMap(playback -> playback.findings().stream())
                .filter(finding -> finding.since() > now());
        return Stream.concat(assessment.timeline().stream(), ahead.sorted(Comparator.comparingLong(Finding::since)))
                .toList();
    }

    /** Looks at a moment: with the cursor if history holds it, else by moving the replay there. */
    public void goTo(long time) {
        Optional<Playback> playback = feed.playback();
        if (playback.isPresent() && (time > now() || time < earliest(daemons()))) {
            playback.get().jump(time);
        }
        state.cursor()
                .set(playback.map(replay -> Math.max(replay.start(), Math.min(time, replay.end())))
                        .orElseGet(() -> Math.max(earliest(daemons()) + 1, Math.min(time, now()))));
    }
}
