package scheddtop.show.ui.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.PointInTime;
import scheddtop.sample.DaemonId;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.text.TimeFormat;

/** All that a view may read: the status, seen through the user's choices of daemon and moment. */
public record ViewContext(
        PoolStatus poolStatus,
        Map<DaemonId, String> names,
        RowOrder order,
        UiState state,
        Preferences preferences,
        FeedStatus feed) {
    public long now() {
        return poolStatus.time();
    }

    /** Reads the daemons at the time cursor, or now. */
    public PointInTime time() {
        return new PointInTime(now(), state.cursor().time());
    }

    public KeyMap keys() {
        return preferences.keys();
    }

    public List<Daemon> daemons() {
        return poolStatus.daemons();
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
        return state.cursor().time().isPresent() ? " at " + TimeFormat.clock(time().time()) : "";
    }

    /** The title of a pane that cannot follow the time cursor, which says so while the cursor is in the past. */
    public String presentTitle(String title) {
        return time().isLookingBack() ? "NOW: " + title : title;
    }

    /** Where the time of the selected daemon went, or that of all that answer. */
    public Optional<Breakdown> breakdown(Window window) {
        return window == Window.STEADY ? steady(subjects()) : time().breakdown(subjects(), window);
    }

    /** The very window that the sentence about the cause speaks of, so that one screen gives one figure for one thing. */
    public Optional<Breakdown> steady(List<Daemon> daemons) {
        return Breakdown.sum(daemons.stream()
                .filter(daemon -> daemons.size() == 1 || !time().isStale(daemon))
                .flatMap(daemon -> poolStatus
                        .busyWindowOf(daemon)
                        .filter(any -> !time().isPast(daemon))
                        .map(BusyWindow::breakdown)
                        .or(() -> time().breakdown(daemon, Window.STEADY))
                        .stream())
                .toList());
    }

    /** A metric of some daemons. One daemon's duty cycle is that of its verdict. */
    public double total(Metric metric, List<Daemon> daemons) {
        boolean steady = metric.equals(Metrics.DUTY) && daemons.size() == 1 && !time().isPast(daemons.get(0));
        return (steady ? poolStatus.busyWindowOf(daemons.get(0)).map(BusyWindow::duty) : Optional.<Double>empty())
                .orElseGet(() -> time().total(metric, daemons));
    }

    /** A daemon's findings at the time cursor, or now, worst first. */
    public List<Finding> findingsOf(Daemon daemon) {
        return time().isPast(daemon) ? poolStatus.findingsAt(time().time(), daemon) : poolStatus.findingsOf(daemon);
    }

    /** What is wrong with a daemon, or why it is busy, at the time cursor or now. */
    public String causeOf(Daemon daemon) {
        return time().isPast(daemon) ? poolStatus.causeAt(time().time(), daemon) : poolStatus.causeInBrief(daemon);
    }

    public Answer answerOf(Daemon daemon) {
        return time().isPast(daemon) ? Answer.at(time().time(), daemon, poolStatus) : Answer.of(daemon, poolStatus);
    }

    /** Why there is no breakdown to show. */
    public String whyNoBreakdown() {
        if (daemons().isEmpty()) {
            return whyEmpty();
        }
        return time().isPast(subjects().get(0))
                ? "Nothing was measured" + when() + ": there is a gap here."
                : subjects().get(0).whyNoBreakdown();
    }

    /** Why there is no daemon to show. */
    public String whyEmpty() {
        if (!poolStatus.ruledOut().isEmpty()) {
            return "--constraint rules out all " + poolStatus.ruledOut().size() + " of them.";
        }
        return poolStatus.pools().isEmpty()
                ? "Asking " + feed.title() + "…"
                : "The collector lists none yet. They appear here as they report to it.";
    }

    /** The identity of this monitor at the daemons shown. */
    public String identity() {
        return daemons().isEmpty() ? "" : subjects().get(0).poll().identity();
    }

    /** How much time the charts show. */
    public long span() {
        return state.cursor().span(now() - time().earliest(daemons()), feed.saved() || feed.recalled());
    }

    /** The axis of a chart. */
    public TimeAxis axis(int columns) {
        return state.cursor().axis(now(), span(), columns);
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
        return TimeAxis.ending(time().time(), Math.max(1, seconds) * 1000 * columns, columns);
    }

    /** Findings, present and past; in a replay, those that lie ahead or beyond the charts too. */
    public List<Finding> timeline() {
        long earliest = time().earliest(daemons());
        Stream<Finding> others = feed.findings().stream()
                .filter(finding -> finding.since() > now()
                        || (finding.lastSeen() < earliest && !poolStatus.ended().contains(finding)));
        return Stream.concat(poolStatus.timeline().stream(), others.sorted(Comparator.comparingLong(Finding::since)))
                .toList();
    }
}
