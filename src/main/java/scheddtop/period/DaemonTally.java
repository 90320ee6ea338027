package scheddtop.period;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.RunEnds;
import scheddtop.period.DaemonSummary.Duty;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Pace;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.sample.topic.Evidence;

/** Sums one daemon's intervals in a period. An interval counts where its middle lies, and one across a gap nowhere. */
final class DaemonTally {
    /** All of a schedd's settings are fetched again within this time of a reconfig. */
    private static final long SETTINGS_MILLIS = 600_000;

    private final DaemonId id;
    private final Period period;
    private final Workload.Sum workload = new Workload.Sum();
    private final List<Duty> samples = new ArrayList<>();
    private final Map<String, Long> versionsSince = new HashMap<>();
    private final List<Long> restarts = new ArrayList<>();
    private final List<Long> reconfigs = new ArrayList<>();
    private final List<Period> gaps = new ArrayList<>();
    private final Map<String, String> settings = new HashMap<>();
    private final SortedMap<Long, List<SettingChange>> changes = new TreeMap<>();
    private WorkTally work = new WorkTally();
    private long settingsAt;
    private RunEnds runs = RunEnds.NONE;
    private Pace pace = new Pace();
    private long countedUntil;
    private boolean seen;

    DaemonTally(DaemonId id, Period period) {
        this.id = id;
        this.period = period;
    }

    /** An empty tally that goes on from this one's last poll. */
    DaemonTally next() {
        DaemonTally next = new DaemonTally(id, period);
        next.pace = pace;
        next.work = work.next();
        next.settings.putAll(settings);
        next.countedUntil = countedUntil;
        return next;
    }

    Pace pace() {
        return pace;
    }

    /** Forgets when it was last polled, as time is about to go back. */
    void rewind() {
        pace = new Pace();
        countedUntil = 0;
        work.skipGap();
    }

    /** Takes a daemon just after one of its polls. */
    void add(Daemon daemon, Sample poll) {
        long time = poll.time();
        long heardAt = pace.heardAt();
        if (pace.followsGap(poll)) {
            addGap(new Period(heardAt, time));
            work.skipGap();
            countedUntil = time;
        }
        Interval interval = daemon.interval();
        long middle = time;
        RunEnds ended = RunEnds.NONE;
        if (interval != null
                && interval.change().after().time() == time
                && interval.change().before().time() >= countedUntil) {
            long from = interval.change().before().time();
            middle = from + (time - from) / 2;
            countedUntil = time;
            Optional<Duty> duty = daemon.breakdown().map(parts -> new Duty(from, time, (float) parts.duty()));
            duty.ifPresent(samples::add);
            if (holds(middle)) {
                ended = RunEnds.in(interval.change());
                runs = runs.plus(ended);
                daemon.breakdown().ifPresent(workload::add);
                duty.ifPresent(work::add);
            }
        }
        if (daemon.configuredAt() == time && daemon.state() == State.RESTARTED) {
            if (holds((long) daemon.restartedAt())) {
                restarts.add((long) daemon.restartedAt());
            }
        } else if (daemon.configuredAt() == time && holds(middle)) {
            reconfigs.add(time);
        }
        if (holds(middle)) {
            seen = true;
            versionsSince.merge(daemon.version(), time, Math::min);
        }
        work.add(daemon, time, ended, holds(middle));
        noteSettings(daemon, time);
    }

    /** Takes a poll that a digest has counted, and which the polls after it start from. */
    void pass(Daemon daemon, Sample poll) {
        var unusedGap = pace.followsGap(poll);
        work.add(daemon, poll.time(), RunEnds.NONE, false);
        noteSettings(daemon, poll.time());
    }

    /** The settings come one by one after a reconfig, so a change is dated by the reconfig and not by its answer. */
    private void noteSettings(Daemon daemon, long time) {
        Evidence<?, ConfigValue> latest =
                daemon.evidence().last(ConfigValue.TOPIC).orElse(null);
        if (latest == null || latest.time() == settingsAt) {
            return;
        }
        settingsAt = latest.time();
        long since = daemon.configuredAt() > 0 && time - daemon.configuredAt() <= SETTINGS_MILLIS
                ? daemon.configuredAt()
                : time;
        if (since > period.to()) {
            return;
        }
        Map<String, String> values = new HashMap<>();
        for (ConfigValue value : latest.items()) {
            if (!value.name().equals(CondorSetting.PID.name())) {
                values.put(value.name(), value.value());
            }
        }
        List<SettingChange> changed = SettingChange.between(settings, values);
        if (holds(since) && !changed.isEmpty()) {
            changes.computeIfAbsent(since, any -> new ArrayList<>()).addAll(changed);
        }
        settings.putAll(values);
    }

    /** Takes a quiet stretch whole. Its duty cycles serve only the chart, so each column needs just its peak. */
    void add(Digest quiet) {
        DaemonSummary sums = quiet.sums();
        seen = true;
        workload.add(sums.workload());
        runs = runs.plus(sums.runs());
        work.add(sums.work());
        sums.samples().forEach(work::add);
        sums.versions()
                .forEach(version -> versionsSince.merge(version, quiet.period().to(), Math::min));
        TimeAxis axis = period.chartAxis();
        Duty peak = null;
        for (Duty next : sums.samples()) {
            if (peak != null && axis.columnOf(peak.from() + 1) == axis.columnOf(next.to())) {
                samples.remove(samples.size() - 1);
                peak = new Duty(peak.from(), next.to(), (float) Aggregate.HIGHEST.of(peak.duty(), next.duty()));
            } else {
                peak = next;
            }
            samples.add(peak);
        }
    }

    void addGap(Period gap) {
        if (period.clip(gap).millis() > 0) {
            gaps.add(period.clip(gap));
        }
    }

    private boolean holds(long time) {
        return time >= period.from() && time <= period.to();
    }

    /** Whether any of the period was recorded of it. */
    boolean isSeen() {
        return seen;
    }

    DaemonSummary summary() {
        List<String> versions = versionsSince.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .filter(version -> !version.isEmpty())
                .toList();
        return new DaemonSummary(
                id,
                workload.total(),
                runs,
                List.copyOf(samples),
                versions,
                List.copyOf(restarts),
                List.copyOf(reconfigs),
                List.copyOf(gaps),
                work.total(),
                new DaemonSummary.Configuration(Map.copyOf(settings), new TreeMap<>(changes)));
    }
}
