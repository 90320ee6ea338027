package scheddtop.measure.accounting;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which activities could be behind command time that the schedd does not split, as before 24.3. No seconds are shared
 * out by count: an activity is only ruled out, when it did not happen or is too cheap to matter.
 */
final class Candidates {
    /** An activity that cannot reach this share of the time is ruled out. */
    private static final double PLAUSIBLE = 0.25;

    /** Shadows that account for less than this share are no explanation, and with more than its complement the only one. */
    private static final double MINOR = 0.4;

    /** So many jobs touched by one call can outweigh any number of cheap calls. */
    static final double BULK_JOBS = 100;

    static final double COSTLIEST_JOB_SECONDS = 0.015;
    private static final double CALL_SECONDS = 0.01;
    private static final double FORK_SECONDS_PER_GIB = 0.05;

    private Candidates() {}

    /** Takes the calls of every activity but the queue sessions, and the seconds that are to be explained. */
    static Set<Activity> of(Change change, Map<Activity, Double> calls, double seconds) {
        QueueSessions sessions = new QueueSessions(change);
        double byShadows = sessions.shadowSeconds() + calls.getOrDefault(Activity.JOB_CHURN, 0.0) * CALL_SECONDS / 10;
        if (byShadows >= (1 - MINOR) * seconds && byShadows > 0) {
            return EnumSet.of(Activity.JOB_CHURN);
        }
        Map<Activity, Double> atMost = mostSeconds(change, calls, sessions);
        Set<Activity> plausible = EnumSet.noneOf(Activity.class);
        atMost.forEach((activity, most) -> {
            if (most >= PLAUSIBLE * (seconds - byShadows)) {
                plausible.add(activity);
            }
        });
        if (plausible.isEmpty() && byShadows >= PLAUSIBLE * seconds) {
            return EnumSet.of(Activity.JOB_CHURN);
        }
        if (plausible.isEmpty()) {
            // Something cost more than it usually does, and it could be anything that ran.
            plausible.addAll(atMost.keySet());
            if (byShadows > 0) {
                plausible.addAll(List.of(Activity.JOB_CHURN, Activity.EDITS));
            }
        } else if (byShadows >= MINOR * seconds) {
            plausible.add(Activity.JOB_CHURN);
        }
        return plausible;
    }

    private static Map<Activity, Double> mostSeconds(
            Change change, Map<Activity, Double> calls, QueueSessions sessions) {
        double gib = change.after().ad().numberOr("MonitorSelfResidentSetSize", 0) / (1 << 20);
        Map<Activity, Double> most = new EnumMap<>(Activity.class);
        calls.forEach((activity, count) -> most.put(
                activity, count * (CALL_SECONDS + (activity == Activity.QUERIES ? gib * FORK_SECONDS_PER_GIB : 0))));
        most.remove(Activity.JOB_CHURN);
        if (change.orZero(Probe.MASS_FOLLOW_UP) >= BULK_JOBS) {
            most.replace(Activity.MASS_ACTION, Double.POSITIVE_INFINITY);
        }
        if (sessions.jobsFromClients() > 0 && sessions.all() > 0) {
            most.merge(
                    Activity.SUBMITS,
                    (sessions.jobsFromClients() + 2 * sessions.bySubmits()) * COSTLIEST_JOB_SECONDS,
                    Double::sum);
        }
        if (sessions.showEdits()) {
            // One edit may touch the whole queue.
            most.put(Activity.EDITS, Double.POSITIVE_INFINITY);
        }
        return most;
    }
}
