package scheddtop.accounting;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Decides which activity each probe's time belongs to. Most probes mean one thing; for the rest it weighs the counters
 * that moved in the same interval, and says "other" where they disagree.
 */
final class Attribution {
    private static final Map<String, Activity> BY_ID =
            Activity.ALL.stream().collect(Collectors.toMap(Activity::id, activity -> activity));
    /** The share of the calls with which one activity explains time that is not split by command. */
    private static final double DOMINANT = 0.75;
    /** So many jobs touched by one call can outweigh any number of cheap calls. */
    private static final double BULK_JOBS = 100;
    /** A shadow opens about two queue sessions when its job starts, two when it ends, and one every 15 minutes. */
    private static final double SESSIONS_PER_EVENT = 2;

    private static final double COSTLIEST_JOB_SECONDS = 0.015;
    private static final double SHADOW_UPDATE_SECONDS = 900;
    private static final String MASS_FOLLOW_UP = "DCTimer_SelfDrainingQueuetimerHandleract_on_job_myself_queue";

    private final Change change;
    private final Map<Activity, Double> calls = new EnumMap<>(Activity.class);
    private double allCalls;

    Attribution(Change change, List<HotSpot> commands) {
        this.change = change;
        for (HotSpot command : commands) {
            boolean routine = command.probe().about().activity().equals("light")
                    || (command.probe().isStatusQuery() && command.calls() <= 2 + 2 * elapsed());
            if (!routine && command.calls() > 0) {
                calls.merge(of(command), command.calls(), Double::sum);
                allCalls += command.calls();
            }
        }
    }

    Activity of(HotSpot spot) {
        String hint = spot.probe().about().activity();
        return switch (hint) {
            case "queue" -> ofQueueSessions(spot);
            // Jobs leave the queue by running to their end, or by being removed.
            case "finish" ->
                change.orZero("JobsExited") * 2 >= spot.calls() || spot.calls() < BULK_JOBS / 10
                        ? Activity.JOB_CHURN
                        : Activity.MASS_ACTION;
            default -> BY_ID.getOrDefault(hint, Activity.OTHER);
        };
    }

    /** Time that is not split by command belongs to the dominant one, unless one bulk command could outweigh it. */
    Activity ofUnnamedCommands() {
        Activity dominant = dominant().orElse(Activity.OTHER);
        boolean bulkSubmit = dominant != Activity.SUBMITS
                && calls.containsKey(Activity.SUBMITS)
                && change.orZero("JobsSubmitted") >= Math.max(BULK_JOBS, allCalls);
        boolean bulkAction = dominant != Activity.MASS_ACTION
                && calls.containsKey(Activity.MASS_ACTION)
                && change.orZero(MASS_FOLLOW_UP) >= BULK_JOBS;
        return bulkSubmit || bulkAction ? Activity.OTHER : dominant;
    }

    /** Every command needs a connection, so they belong to the dominant one, unless most connections ran none. */
    Activity ofConnections() {
        boolean explained = allCalls * 3 >= change.orZero("DCSocket_SharedPortEndpointHandleListenerAccept");
        return dominant()
                .filter(activity -> explained && activity != Activity.OTHER)
                .orElse(Activity.CONNECTIONS);
    }

    private Optional<Activity> dominant() {
        for (Map.Entry<Activity, Double> entry : calls.entrySet()) {
            if (entry.getValue() >= DOMINANT * allCalls) {
                return Optional.of(entry.getKey());
            }
        }
        return Optional.empty();
    }

    /** Submits, edits and shadows' updates all come through one handler. */
    private Activity ofQueueSessions(HotSpot spot) {
        String user = spot.probe().user();
        double sessions = change.orZero("DCCommand_QMGMT_WRITE_CMD");
        double submitted = change.orZero("JobsSubmitted");
        double jobEvents =
                change.orZero("ShadowsStarted") + change.orZero("ShadowsRecycled") + change.orZero("JobsExited");
        double byShadows = SESSIONS_PER_EVENT * jobEvents
                + change.after().ad().numberOr("ShadowsRunning", 0) * elapsed() / SHADOW_UPDATE_SECONDS;
        if (user == null && byShadows >= sessions / 2) {
            // Factories replace the jobs that end; many more than that came from clients, at an unknown cost.
            return submitted < BULK_JOBS + 2 * jobEvents ? Activity.JOB_CHURN : Activity.OTHER;
        }
        if (submitted == 0 || submitted * 2 < sessions - byShadows) {
            return Activity.EDITS;
        }
        // The schedd does not count submits by user, but it does time each owner's writes to a job log.
        boolean doubtful = user != null
                && spot.seconds() > COSTLIEST_JOB_SECONDS * submitted
                && change.orZero("DIAG_CFS" + user) == 0
                && othersInQueue(user);
        return doubtful ? Activity.OTHER : Activity.SUBMITS;
    }

    private boolean othersInQueue(String user) {
        return ProbeSlots.of(change.after().ad()).stream()
                .anyMatch(slots -> slots.probe().about().activity().equals("queue")
                        && slots.probe().user() != null
                        && !user.equals(slots.probe().user())
                        && change.ofProbe(slots.seconds()) > 0);
    }

    private double elapsed() {
        return change.orZero("DCPumpCycleSum");
    }
}
