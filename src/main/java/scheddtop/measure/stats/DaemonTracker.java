package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;
import scheddtop.measure.accounting.Counters;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Baselines;
import scheddtop.measure.history.History;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.history.Retention;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Pace;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Sample.Failure;
import scheddtop.sample.Sample.Reading;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.sample.topic.EvidenceSet;
import scheddtop.sample.topic.UserRecord;

/** Follows one daemon from sample to sample. */
final class DaemonTracker {

    private final DaemonId id;
    private final Map<String, CollectorCopy> copies = new HashMap<>();
    private @Nullable Failure failure;
    private @Nullable Reading reading;
    private @Nullable Interval interval;
    private @Nullable CollectorCopy collectorCopy;
    private Totals totals = Totals.NONE;
    private Baselines baselines = Baselines.NONE;
    private History history = History.EMPTY;
    private double startTime = NaN;
    private EvidenceSet evidence = EvidenceSet.NONE;
    private Delays delays = Delays.NONE;
    private double waitingSince = NaN;
    private double restartedAt = NaN;
    private long polls;
    private @Nullable UserRecords userRecords;
    private UserHistory userHistory = UserHistory.NONE;
    private double lastReconfig = NaN;
    private long configuredAt;
    private final Pace pace = new Pace();
    private boolean unwatched;

    DaemonTracker(DaemonId id) {
        this.id = id;
    }

    Daemon daemon() {
        boolean copyIsFresher = collectorCopy != null
                && (reading == null
                        || (failure != null
                                && collectorCopy.ad().number("MyCurrentTime")
                                        > reading.ad().number("MyCurrentTime")));
        if (collectorCopy != null && copyIsFresher) {
            Reading copy = new Reading(
                    (long) collectorCopy.heardAt(), id, Source.COLLECTOR, collectorCopy.ad(), List.of(), Poll.NONE);
            Totals counted = Totals.ofCount(collectorCopy.ad(), collectorCopy.heardAt());
            return daemon(copy, null, counted, Baselines.NONE);
        }
        return daemon(reading, interval, totals, baselines);
    }

    private Daemon daemon(@Nullable Reading shown, @Nullable Interval since, Totals counted, Baselines earlier) {
        return new Daemon(
                id,
                failure,
                waitingSince,
                shown,
                since,
                counted,
                collectorCopy,
                earlier,
                history,
                delays,
                evidence,
                userRecords,
                userHistory,
                restartedAt,
                configuredAt,
                polls);
    }
    /** A poll that is late by no more than this daemon's recent answers is no failure yet. */
    void fail(Failure latest) {
        unwatched |= pace.followsGap(latest);
        boolean usual = failure == null
                && reading != null
                && latest.state() == State.UNRESPONSIVE
                && (latest.time() - latest.since()) / 1000.0 <= delays.expectedSeconds(polls, reading.ad());
        waitingSince = usual ? (double) latest.since() : NaN;
        failure = usual ? null : latest;
    }

    void learn(Sample.Evidence latest) {
        if (latest.topic().equals(UserRecord.TOPIC.id())) {
            userRecords = UserRecords.of(latest);
            return;
        }
        evidence = evidence.plus(latest.topic(), latest.time(), latest.ads());
    }

    /** Notes what one pool's collector has on this daemon, which may be nothing. */
    void list(Sample.Listing listing) {
        Ad copy = listing.copies().get(id);
        if (copy == null) {
            copies.remove(listing.pool());
        } else {
            double age = listing.collectorClock() - copy.number("LastHeardFrom");
            copies.put(
                    listing.pool(),
                    new CollectorCopy(listing.pool(), copy, listing.time() - (age > 0 ? age * 1000 : 0), true));
        }
        CollectorCopy last = collectorCopy;
        collectorCopy = copies.values().stream()
                .max(Comparator.comparingDouble(CollectorCopy::heardAt))
                .orElse(last == null ? null : new CollectorCopy(last.pool(), last.ad(), last.heardAt(), false));
    }

    void read(Reading latest, List<Metric> tracked, Retention retention) {
        unwatched |= pace.followsGap(latest);
        boolean wasSilent = failure != null || !isNaN(waitingSince);
        failure = null;
        waitingSince = NaN;
        polls++;
        Counters previous = baselines.latest().orElse(null);
        boolean restarted = previous != null && hasRestarted(previous.ad(), latest.ad());
        if (previous == null || restarted) {
            begin(latest, restarted);
        } else if (!proceed(latest, previous, retention)) {
            return;
        }
        boolean reconfigured = previous != null && !restarted && hasReconfigured(previous.ad(), latest.ad());
        lastReconfig = latest.ad().number("DaemonLastReconfigTime");
        configuredAt = restarted || reconfigured ? latest.time() : configuredAt;
        userHistory = userHistory.plus(new UserHistory.Checkpoint(latest.time(), latest.submitters(), userRecords));
        reading = latest;
        delays = delays.plus(polls, latest, interval);
        startTime = latest.ad().numberOr("DaemonStartTime", startTime);

        // The time in which a daemon was stopped, and not working, is a gap. So is one in which nobody watched.
        boolean covered = previous != null
                && !unwatched
                && interval != null
                && !(wasSilent
                        && interval.breakdown() != null
                        && !Delays.explains(interval.breakdown(), latest.poll().replySeconds()));
        unwatched = false;
        Daemon daemon = daemon();
        float[] values = new float[tracked.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) tracked.get(i).read(daemon, latest.time());
        }
        long from = previous != null && covered ? previous.time() : latest.time() - 1;
        history = history.plus(
                new HistoryBucket(
                        from,
                        latest.time(),
                        restarted
                                ? HistoryBucket.Mark.RESTART
                                : reconfigured ? HistoryBucket.Mark.RECONFIG : HistoryBucket.Mark.NONE,
                        values,
                        daemon.breakdown().orElse(null)),
                tracked,
                retention.historyDetail());
    }

    /** A reconfig drops the start time for a while, and absence proves nothing. */
    private boolean hasRestarted(Ad before, Ad after) {
        double start = after.number("DaemonStartTime");
        return (!isNaN(start) && !isNaN(startTime) && start != startTime)
                || after.number("DCPumpCycleSum") < before.number("DCPumpCycleSum");
    }

    /** The stamp of a reconfig comes with the next count, and until then it shows as the loss of the start time. */
    private boolean hasReconfigured(Ad before, Ad after) {
        return after.number("DaemonLastReconfigTime") > lastReconfig
                || (before.has("DaemonStartTime") && !after.has("DaemonStartTime"));
    }

    private void begin(Reading first, boolean restarted) {
        userHistory = UserHistory.NONE;
        // A restart that came while nobody watched, or long before the daemon answered again, is dated by its own age.
        double uptime = first.ad().number("MyCurrentTime") - first.ad().number("DaemonStartTime");
        double began = first.time() - 1000 * (isNaN(uptime) ? first.ad().numberOr("DCPumpCycleSum", 0) : uptime);
        restartedAt = !restarted
                ? NaN
                : reading != null && began > reading.time()
                        ? Math.min(began, (double) first.time())
                        : (double) first.time();
        delays = Delays.NONE;
        startTime = NaN;
        interval = null;
        baselines = new Baselines(List.of(Counters.first(first.time(), first.ad())));
        totals = Totals.NONE.next(first, null);
    }

    /** Takes a later ad of the same process; false if it is the same ad again. */
    private boolean proceed(Reading latest, Counters previous, Retention retention) {
        Counters counters = previous.next(latest.time(), latest.ad());
        Interval since = Interval.between(previous, counters);
        if (Known.showsNone(since.seconds())) {
            return false;
        }
        interval = since;
        totals = totals.next(latest, previous);
        baselines = baselines.plus(counters, retention.baselineDetail());
        return true;
    }
}
