package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;
import scheddtop.classad.Release;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.RecentSpan;
import scheddtop.measure.history.Baselines;
import scheddtop.measure.history.History;
import scheddtop.measure.history.Window;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample.Failure;
import scheddtop.sample.Sample.Reading;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.sample.topic.EvidenceSet;
import scheddtop.sample.topic.WhyRound;

/**
 * All that is known of one daemon. When it stops answering, its last figures stay, and {@link #ageSeconds} grows.
 *
 * @param failure why it is not answering, if it is not
 * @param waitingSince when a poll began that is late, but no later than usual for this daemon; NaN if there is none
 * @param reading its latest figures, which are the collector's copy if there are none fresher
 * @param interval what it did up to that reading; absent for a first reading, and for the first after a restart
 * @param evidence the latest on each topic
 * @param restartedAt when it began anew, if a restart has been noticed; otherwise NaN
 * @param configuredAt when a restart or a reconfig was last noticed; 0 if never
 * @param polls how many polls have been answered
 */
public record Daemon(
        DaemonId id,
        @Nullable Failure failure,
        double waitingSince,
        @Nullable Reading reading,
        @Nullable Interval interval,
        Totals totals,
        @Nullable CollectorCopy collectorCopy,
        Baselines baselines,
        History history,
        Delays delays,
        EvidenceSet evidence,
        @Nullable UserRecords userRecords,
        UserHistory userHistory,
        double restartedAt,
        long configuredAt,
        long polls) {
    /** A watch that is shorter than this says less about how runs end than the daemon's own recent counters do. */
    static final long SHORTEST_WATCH_MILLIS = 60_000;

    /** User records that are this much older than the latest count have been overtaken by it. */
    private static final long RECORDS_LIFE_MILLIS = 90_000;

    public State state() {
        if (failure != null) {
            return failure.state();
        }
        if (!isNaN(waitingSince)) {
            return State.BUSY;
        }
        if (isDraining()) {
            return State.DRAINING;
        }
        return reading != null && configuredAt == reading.time() && interval == null && !isNaN(restartedAt)
                ? State.RESTARTED
                : State.OK;
    }

    /** A schedd has this timer only once it has been told to stop. */
    public boolean isDraining() {
        return ad().has("DCTimer_attempt_shutdown");
    }

    /** Whether it has been watched so briefly that its own recent counters say more. */
    public boolean isNewlyWatched() {
        return baselines
                .lasting(SHORTEST_WATCH_MILLIS)
                .filter(change -> change.after().time() - change.before().time() >= SHORTEST_WATCH_MILLIS)
                .isEmpty();
    }

    /** Whether one saved ad is all that is known of it. */
    public boolean isSingleAd() {
        return polls == 1 && source().orElse(null) == Source.FILE;
    }

    /** Whether the first poll is still under way. */
    public boolean isPending() {
        return polls == 0 && failure == null;
    }

    public boolean isSchedd() {
        return id.type() == DaemonType.SCHEDD;
    }

    public Ad ad() {
        return reading == null ? Ad.EMPTY : reading.ad();
    }

    public Poll poll() {
        return reading == null ? Poll.NONE : reading.poll();
    }

    public Optional<Source> source() {
        return Optional.ofNullable(reading).map(Reading::source);
    }

    public List<Ad> submitters() {
        return reading == null ? List.of() : reading.submitters();
    }

    /** The ad as of the last job count, on which the schedd itself evaluates its limits. */
    public Ad adOfLastCount() {
        return collectorCopy != null && collectorCopy.listed() ? collectorCopy.ad() : totals.ad();
    }

    /** Whether a person has lately asked why. */
    public boolean isAskedAbout(long now) {
        return evidence.current(WhyRound.TOPIC, now).isPresent();
    }

    /** Whether it has jobs of the scheduler universe, or may have had since they were counted. */
    public boolean mayHaveDags() {
        return liveJobs()
                .map(records -> records.all().dagsRunning() + records.all().dagsIdle() > 0)
                .orElseGet(() -> totals.ad().number("TotalSchedulerJobsRunning")
                                + totals.ad().number("TotalSchedulerJobsIdle")
                        != 0);
    }

    /** A setting, once the daemon has been asked for it. */
    public Optional<SettingValue> setting(CondorSetting setting) {
        return evidence.last(ConfigValue.TOPIC).flatMap(config -> {
            for (ConfigValue known : config.items()) {
                if (known.name().equals(setting.name())) {
                    return Optional.of(new SettingValue(known.name(), known.value(), known.origin(), config.time()));
                }
            }
            return Optional.empty();
        });
    }

    /** The user records, unless the schedd's own count is clearly fresher. */
    public Optional<UserRecords> liveJobs() {
        return Optional.ofNullable(userRecords)
                .filter(records -> Known.fallsShort(totals.countedAt() - records.time(), RECORDS_LIFE_MILLIS));
    }

    /** It has answered once and is slow, so it is probably very busy, though nothing measures that yet. */
    public boolean hasOnlyALateAnswer(long now) {
        return polls() == 1 && Metrics.REPLY.read(this, now) >= Poll.LATE_SECONDS;
    }

    /** The seconds that a recent counter covers; NaN for any other attribute. */
    public double recentSeconds(String attribute) {
        return !attribute.regionMatches(true, 0, "Recent", 0, 6)
                ? NaN
                : RecentSpan.of(
                        ad(),
                        attribute,
                        setting(CondorSetting.STATISTICS_WINDOW_QUANTUM)
                                .map(SettingValue::number)
                                .orElse(NaN));
    }

    /** How runs ended in the last minute or two or, when the watch has only begun, by the daemon's recent counters. */
    public RunEnds latestRuns() {
        return baselines
                .lasting(2 * SHORTEST_WATCH_MILLIS)
                .filter(change -> change.after().time() - change.before().time() >= SHORTEST_WATCH_MILLIS)
                .map(RunEnds::in)
                .orElseGet(() -> RunEnds.recentIn(ad(), RecentSpan.of(ad(), "RecentJobsExited", NaN)));
    }

    public Optional<Breakdown> breakdown() {
        return Optional.ofNullable(interval).map(Interval::breakdown);
    }

    /** The interval that comes nearest to a window that ends with the latest reading. */
    public Optional<Interval> over(Window window) {
        return window == Window.LAST
                ? Optional.ofNullable(interval)
                : baselines.latest().flatMap(latest -> baselines.over(window, latest.time()));
    }

    public double inInterval(ToDoubleFunction<Interval> figure) {
        return interval == null ? NaN : figure.applyAsDouble(interval);
    }

    public double ageSeconds(long now) {
        return reading == null ? NaN : Math.max(0, now - reading.time()) / 1000.0;
    }

    public double replySeconds(long now) {
        if (failure != null) {
            return failure.state() == State.UNRESPONSIVE ? (now - failure.since()) / 1000.0 : NaN;
        }
        return isNaN(waitingSince) ? poll().replySeconds() : (now - waitingSince) / 1000;
    }

    /** Seconds since the daemon started; NaN if its ad does not say. */
    public double uptimeSeconds() {
        return ad().numberOr("DCPumpCycleSum", ad().number("MyCurrentTime") - ad().number("DaemonStartTime"));
    }

    /** A wait or an age that the daemon publishes; NaN if it exceeds the daemon's uptime, and so cannot be one. */
    public double publishedAge(String attribute) {
        double seconds = ad().number(attribute);
        return seconds <= uptimeSeconds() + 1 ? seconds : NaN;
    }

    public String version() {
        return Release.in(ad().string("CondorVersion")).map(Release::toString).orElse("");
    }

    /** Why there is no breakdown, in a sentence; empty if there is one. */
    public String whyNoBreakdown() {
        if (breakdown().isPresent()) {
            return "";
        }
        if (reading == null || isPending()) {
            return failure == null ? "Waiting for its first answer." : "It has not answered: " + failure.reason() + ".";
        }
        if (failure != null && reading.source() == Source.COLLECTOR) {
            return "Only the collector's copy of its ad is known, because " + failure.reason() + ".";
        }
        if (!ad().has("DCSelectWaittime") && ad().has("RecordWriteDate")) {
            return "A daemon history has runtime statistics only from HTCondor 25.8, so this one shows only job totals; scheddtop record DIR/ keeps them on any release.";
        }
        if (!ad().has("DCSelectWaittime")) {
            return reading.source() == Source.FILE
                    ? "This ad has no runtime statistics; save one with condor_status -direct NAME -statistics All:2 -long."
                    : "Its ad has no runtime statistics; set STATISTICS_TO_PUBLISH = DC:2 in its configuration.";
        }
        if (state() == State.RESTARTED) {
            return "It restarted, so its counters began anew; the next sample brings the breakdown back.";
        }
        return reading.source() == Source.FILE
                ? "One ad gives gauges only; a breakdown needs two of the same daemon."
                : "Waiting for a second sample.";
    }
}
