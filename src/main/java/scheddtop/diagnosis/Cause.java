package scheddtop.diagnosis;

import static java.lang.Double.NaN;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scheddtop.accounting.Activity;
import scheddtop.accounting.Breakdown;
import scheddtop.accounting.HotSpot;
import scheddtop.accounting.Identity;
import scheddtop.sample.Source;
import scheddtop.stats.Daemon;
import scheddtop.text.Unit;

/**
 * Why a daemon was busy.
 *
 * @param activity absent if the daemon was idle
 * @param user the person behind most of it, only where the schedd names one
 * @param share the part of the busy time that the activity explains
 */
public record Cause(@Nullable Activity activity, @Nullable String user, double share) {
    private static final double IDLE_BELOW_DUTY = 0.05;
    private static final double LEADING_SHARE = 0.4;
    private static final double BLAMED_SHARE = 2.0 / 3;

    public static Cause of(Breakdown breakdown) {
        if (!(breakdown.duty() >= IDLE_BELOW_DUTY)) {
            return new Cause(null, null, NaN);
        }
        Activity leader = Collections.max(Activity.ALL, Comparator.comparingDouble(breakdown::secondsOf));
        double share = breakdown.share(breakdown.secondsOf(leader));
        if (leader == Activity.OTHER || share < LEADING_SHARE) {
            return new Cause(Activity.OTHER, null, breakdown.share(breakdown.secondsOf(Activity.OTHER)));
        }
        return new Cause(leader, mainPerson(breakdown, leader), share);
    }

    /** Timers have no user, so a person is weighed only against the other identities. Policy and churn have none. */
    private static @Nullable String mainPerson(Breakdown breakdown, Activity activity) {
        Map<String, Double> byUser = new HashMap<>();
        for (HotSpot spot : breakdown.spots()) {
            String user = spot.probe().user();
            if (spot.activity() == activity && user != null) {
                byUser.merge(user, spot.seconds(), Double::sum);
            }
        }
        double named = byUser.values().stream().mapToDouble(Double::doubleValue).sum();
        // A small command that merely coincides with the aftermath of someone else's large one is no evidence.
        double enough = Math.max(BLAMED_SHARE * named, 0.05 * breakdown.secondsOf(activity));
        return byUser.entrySet().stream()
                .filter(entry -> entry.getValue() >= enough && Identity.isPerson(entry.getKey()))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(null);
    }

    /** A few words on a daemon, for a table cell: what is wrong with it, or else why it is busy. */
    public static String inBrief(Daemon daemon, long now) {
        String figures = daemon.source().orElse(null) == Source.COLLECTOR
                ? "collector's copy"
                : Unit.AGE.format(daemon.ageSeconds(now)) + " old";
        String origin = daemon.source().isEmpty() ? "" : ", " + figures;
        return switch (daemon.state()) {
            case OK ->
                daemon.isPending()
                        ? "connecting"
                        : daemon.breakdown().map(Cause::of).map(Cause::label).orElse("");
            case RESTARTED -> "restarted";
            case UNRESPONSIVE -> "not answering" + origin;
            case UNREACHABLE, DENIED, MISSING -> daemon.state() + origin;
        };
    }

    /** Such as "97% busy: 78% of that is submits, mostly by user1." */
    public static String sentence(Breakdown breakdown) {
        Cause cause = of(breakdown);
        return Unit.SHARE.format(breakdown.duty()) + " busy"
                + (cause.activity == null ? ", which is as good as idle." : ": " + cause.evidence(breakdown) + ".");
    }

    /** The name in JSON. */
    public String kind() {
        return activity == null ? "idle" : activity.id();
    }

    /** A few words for a table cell; none for an idle daemon. */
    public String label() {
        return activity == null ? "" : activity.label() + (user == null ? "" : ": " + Identity.describe(user));
    }

    private String evidence(Breakdown breakdown) {
        if (activity == null || activity == Activity.OTHER) {
            HotSpot largest = breakdown.rows().get(0);
            return "no one activity explains that; the largest part, "
                    + Unit.SHARE.format(breakdown.share(largest.seconds())) + ", is " + breakdown.label(largest, "");
        }
        return Unit.SHARE.format(share) + " of that is " + activity.label()
                + (user == null ? "" : ", mostly by " + Identity.describe(user)) + pace(breakdown);
    }

    /** Calls are not counted by user, and shadows share the queue command, so a pace is given only without them. */
    private String pace(Breakdown breakdown) {
        String command = activity == Activity.QUERIES ? "DCCommand_QUERY_JOB_ADS" : "DCCommand_QMGMT_WRITE_CMD";
        boolean applies = activity == Activity.QUERIES
                || ((activity == Activity.SUBMITS || activity == Activity.EDITS)
                        && breakdown.share(breakdown.secondsOf(Activity.JOB_CHURN)) < 0.02);
        double calls = breakdown.commands().stream()
                .filter(spot -> spot.probe().attribute().startsWith(command))
                .mapToDouble(HotSpot::calls)
                .sum();
        return applies && calls >= breakdown.seconds()
                ? ", " + Unit.count(calls / breakdown.seconds(), "call") + " a second"
                : "";
    }

    public String advice() {
        if (activity == null) {
            return "";
        }
        return switch (activity) {
            case SUBMITS -> "Batch the submits, or use max_idle.";
            case EDITS -> "Stop the condor_qedit loop, or edit many jobs in one call.";
            case QUERIES -> "Find the script that polls; condor_watch_q costs the schedd nothing.";
            case MASS_ACTION -> "It passes by itself. Next time, hold or remove in batches.";
            case POLICY -> "Simplify the periodic expressions, or raise PERIODIC_EXPR_INTERVAL.";
            case JOB_CHURN -> "Bundle short jobs into longer ones.";
            case NEGOTIATION -> "Keep fewer idle jobs with max_idle, or raise NEGOTIATOR_CYCLE_DELAY.";
            case CONNECTIONS -> "Find the client that connects so often, and check how it authenticates.";
            case OTHER -> "The hot spots name the knob for each part.";
        };
    }
}
