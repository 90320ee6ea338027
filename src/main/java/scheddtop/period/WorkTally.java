package scheddtop.period;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.RunEnds;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.Users;
import scheddtop.sample.State;

/** Sums one schedd's work. The headroom costs more to work out, and is taken once a minute. */
final class WorkTally {
    private static final long MINUTE_MILLIS = 60_000;
    private static final long HOUR_MILLIS = 3_600_000;

    /** An hour of which less than this share of the best-measured one was seen may be a single burst. */
    private static final double LEAST_SEEN = 0.5;

    private record Hour(double busyMillis, double millis) {
        Hour plus(Hour more) {
            return new Hour(busyMillis + more.busyMillis, millis + more.millis);
        }
    }

    private final Map<String, Work> byUser = new TreeMap<>();
    private final Map<Long, Hour> hours = new HashMap<>();
    private Work total = Work.NONE;
    private long minute;
    private @Nullable List<Ad> submittersThen;

    /** An empty tally that goes on from this one's last poll. */
    WorkTally next() {
        WorkTally next = new WorkTally();
        next.minute = minute;
        next.submittersThen = submittersThen;
        return next;
    }

    /** Takes a daemon just after a poll. One that is not counted only sets where the next one starts from. */
    void add(Daemon daemon, long time, RunEnds runs, boolean counted) {
        boolean steady = daemon.state().isSteady();
        boolean newMinute = steady && time / MINUTE_MILLIS != minute;
        if (counted) {
            total = total.plus(Work.of(
                    runs,
                    Metrics.RUNNING.read(daemon, time),
                    Metrics.IDLE.read(daemon, time),
                    newMinute ? Metrics.HEADROOM.read(daemon, time) : NaN));
        }
        if (counted && steady) {
            addUsers(daemon, runs);
        }
        minute = newMinute ? time / MINUTE_MILLIS : minute;
        if (steady || daemon.state() == State.RESTARTED) {
            submittersThen = daemon.submitters();
        }
    }

    private void addUsers(Daemon daemon, RunEnds runs) {
        double unbooked = runs.firstStarts() + runs.ended();
        for (User user : Users.since(requireNonNullElse(submittersThen, daemon.submitters()), daemon)) {
            unbooked -= user.runs().firstStarts() + user.runs().ended();
            byUser.merge(
                    user.name(),
                    Work.of(user.runs(), user.jobs().running(), user.jobs().idle(), NaN),
                    Work::plus);
        }
        if (unbooked > 0) {
            Users.uncounted(daemon).forEach(user -> byUser.merge(user, Work.UNCOUNTED, Work::plus));
        }
    }

    void add(DaemonSummary.Duty sample) {
        double millis = (double) (sample.to() - sample.from());
        if (Float.isFinite(sample.duty())) {
            hours.merge((sample.to() - 1) / HOUR_MILLIS, new Hour(sample.duty() * millis, millis), Hour::plus);
        }
    }

    void add(WorkDone more) {
        total = total.plus(more.total());
        more.byUser().forEach((user, work) -> byUser.merge(user, work, Work::plus));
    }

    /** What was done while nobody watched is counted nowhere. */
    void skipGap() {
        submittersThen = null;
    }

    WorkDone total() {
        double fullest = hours.values().stream().mapToDouble(Hour::millis).max().orElse(0);
        double[] duties = hours.values().stream()
                .filter(hour -> hour.millis() >= LEAST_SEEN * fullest)
                .mapToDouble(hour -> hour.busyMillis() / hour.millis())
                .sorted()
                .toArray();
        return new WorkDone(
                total,
                Map.copyOf(byUser),
                duties.length == 0 ? NaN : duties[(duties.length - 1) / 2],
                duties.length == 0 ? NaN : duties[duties.length - 1]);
    }
}
