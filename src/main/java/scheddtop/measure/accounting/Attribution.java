package scheddtop.measure.accounting;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides which activity each probe's time belongs to. Most probes mean one thing; for the rest it weighs the counters
 * that moved in the same interval, and says "other" where they disagree.
 */
final class Attribution {
    private static final Map<String, Activity> BY_ID =
            Activity.ALL.stream().collect(Collectors.toMap(Activity::id, activity -> activity));

    /** The share of the calls with which one activity explains the connections. */
    private static final double DOMINANT = 0.75;

    private final Change change;
    private final QueueSessions sessions;

    /** The calls of each activity, apart from queue sessions and routine ones. */
    private final Map<Activity, Double> calls = new EnumMap<>(Activity.class);

    private final Set<Activity> candidates;

    /** Takes the commands that ran, and the seconds of them that are not split by command or user. */
    Attribution(Change change, List<HotSpot> commands, double unsplitSeconds) {
        this.change = change;
        this.sessions = new QueueSessions(change);
        double seconds = unsplitSeconds;
        for (HotSpot command : commands) {
            String hint = command.probe().about().activity();
            boolean routine = hint.equals("light")
                    || (command.probe().isStatusQuery()
                            && command.calls()
                                    <= Probe.MONITOR_QUERIES_A_SECOND * (1 + change.orZero("DCPumpCycleSum")));
            if (hint.equals("queue")) {
                seconds += command.seconds();
            } else if (!routine && command.calls() > 0) {
                calls.merge(BY_ID.getOrDefault(hint, Activity.OTHER), command.calls(), Double::sum);
            }
        }
        this.candidates = calls.isEmpty() && sessions.all() == 0 ? Set.of() : Candidates.of(change, calls, seconds);
    }

    Activity of(HotSpot spot) {
        String hint = spot.probe().about().activity();
        String user = spot.probe().user();
        return switch (hint) {
            case "queue" -> user == null ? ofQueueSessions() : ofQueueSessions(user, spot.seconds());
            // Jobs leave the queue by running to their end, or by being removed.
            case "finish" ->
                change.orZero("JobsExited") * 2 >= spot.calls() || spot.calls() < Candidates.BULK_JOBS / 10
                        ? Activity.JOB_CHURN
                        : Activity.MASS_ACTION;
            default -> BY_ID.getOrDefault(hint, Activity.OTHER);
        };
    }

    Set<Activity> candidates() {
        return candidates;
    }

    Activity ofUnsplitCommands() {
        return candidates.size() == 1 ? candidates.iterator().next() : Activity.OTHER;
    }

    /** Every command needs a connection, so they belong to the dominant one, unless most connections ran none. */
    Activity ofConnections() {
        Map<Activity, Double> all = new EnumMap<>(calls);
        all.merge(Activity.JOB_CHURN, sessions.byShadows(), Double::sum);
        all.merge(sessions.showEdits() ? Activity.EDITS : Activity.SUBMITS, sessions.byClients(), Double::sum);
        double total = 0;
        for (double count : all.values()) {
            total += count;
        }
        if (total > 0 && total * 3 >= change.orZero("DCSocket_SharedPortEndpointHandleListenerAccept")) {
            for (Map.Entry<Activity, Double> entry : all.entrySet()) {
                if (entry.getValue() >= DOMINANT * total && entry.getKey() != Activity.OTHER) {
                    return entry.getKey();
                }
            }
        }
        return Activity.CONNECTIONS;
    }

    private Activity ofQueueSessions() {
        List<Activity> inQueue = Stream.of(Activity.SUBMITS, Activity.EDITS, Activity.JOB_CHURN)
                .filter(candidates::contains)
                .toList();
        return inQueue.size() == 1 ? inQueue.get(0) : Activity.OTHER;
    }

    private Activity ofQueueSessions(String user, double seconds) {
        double submitted = change.orZero("JobsSubmitted");
        if (sessions.jobsFromClients() == 0 || submitted * 2 < sessions.byClients()) {
            return Activity.EDITS;
        }
        // The schedd does not count submits by user, but it does time each owner's writes to a job log.
        double write = change.orZero("DCfsyncRuntime") / Math.max(1, change.orZero("DCfsync"));
        boolean doubtful = seconds > (Candidates.COSTLIEST_JOB_SECONDS + write) * submitted
                && change.orZero("DIAG_CFS" + user) == 0
                && othersInQueue(user);
        return doubtful ? Activity.OTHER : Activity.SUBMITS;
    }

    private boolean othersInQueue(String user) {
        return ProbeSlots.of(change.after().ad()).stream()
                .anyMatch(slots -> slots.probe().about().activity().equals("queue")
                        && slots.probe().user() != null
                        && Identity.isPerson(slots.probe().user())
                        && !user.equals(slots.probe().user())
                        && change.ofProbe(slots.seconds()) > 0);
    }
}
