package scheddtop.diagnosis.load;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Known;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.accounting.Probe;
import scheddtop.text.Unit;

/**
 * Why a daemon was busy.
 *
 * @param activity absent if the daemon was idle
 * @param user the person behind most of it, only where the evidence singles one out
 * @param share the part of the busy time that the activity explains
 * @param candidates what it could be, where the schedd's counters cannot decide
 */
public record Cause(@Nullable Activity activity, @Nullable String user, double share, List<Activity> candidates) {
    static final Cause IDLE = new Cause(null, null, NaN, List.of());
    private static final double IDLE_BELOW_DUTY = 0.05;
    static final double LEADING_SHARE = 0.4;

    /** Beside the largest load, another matters if it takes this much of all the time. */
    private static final double FURTHER_LOAD_DUTY = 0.1;

    private static final double BLAMED_SHARE = 2.0 / 3;

    static boolean isIdle(double duty) {
        return Known.fallsShort(duty, IDLE_BELOW_DUTY);
    }

    public static Cause of(Breakdown breakdown) {
        return of(breakdown, Set.of());
    }

    /** Each cause that matters in a part of some busy time, largest first, with its share of the whole. */
    static List<Cause> allOf(Breakdown whole, Breakdown part, Set<Activity> candidates) {
        Cause first = of(part, candidates);
        if (first.activity == null) {
            return List.of();
        }
        List<Cause> all = new ArrayList<>(List.of(
                new Cause(first.activity, first.user, whole.share(part.secondsOf(first.activity)), first.candidates)));
        Activity.ALL.stream()
                .filter(activity -> activity != first.activity
                        && activity != Activity.OTHER
                        && part.secondsOf(activity) >= FURTHER_LOAD_DUTY * part.seconds())
                .sorted(Comparator.comparingDouble(part::secondsOf).reversed())
                .forEach(activity -> all.add(new Cause(
                        activity, mainPerson(part, activity), whole.share(part.secondsOf(activity)), List.of())));
        return all;
    }

    private static Cause of(Breakdown breakdown, Set<Activity> candidates) {
        if (isIdle(breakdown.duty())) {
            return IDLE;
        }
        Activity leader = Collections.max(Activity.ALL, Comparator.comparingDouble(breakdown::secondsOf));
        double share = breakdown.share(breakdown.secondsOf(leader));
        if (leader == Activity.OTHER || share < LEADING_SHARE) {
            boolean undecided =
                    candidates.size() > 1 && breakdown.spots().get(0).probe().equals(Probe.UNNAMED_COMMANDS);
            return new Cause(
                    Activity.OTHER,
                    null,
                    breakdown.share(breakdown.secondsOf(Activity.OTHER)),
                    undecided ? List.copyOf(candidates) : List.of());
        }
        return new Cause(leader, mainPerson(breakdown, leader), share, List.of());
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

    /** Such as "97% busy: 78% of that is submits, mostly by user1." */
    public String sentence(Breakdown breakdown, Tense tense) {
        return activity == null
                ? idleSentence(breakdown.duty())
                : Unit.SHARE.format(breakdown.duty()) + " busy: " + evidence(breakdown, tense) + ".";
    }

    static String idleSentence(double duty) {
        return Unit.SHARE.format(duty) + " busy, so nearly idle.";
    }

    /** The same with the person whom other evidence singles out, or with nobody. */
    Cause by(@Nullable String person) {
        return new Cause(activity, person, share, candidates);
    }

    /** The name in JSON. */
    public String kind() {
        return activity == null ? "idle" : activity.id();
    }

    /** The activity in words, or those that it could be. */
    public String what() {
        if (!candidates.isEmpty()) {
            return candidates.stream().map(Activity::label).collect(joining(" or "));
        }
        return activity == null ? "" : activity.label();
    }

    /** A few words for a table cell; none for an idle daemon. */
    public String label() {
        return what() + (user == null ? "" : ": " + Identity.describe(user));
    }

    /** Such as "78% of that is submits, mostly by user1". */
    public String evidence(Breakdown breakdown, Tense tense) {
        if (!candidates.isEmpty()) {
            return Unit.SHARE.format(share) + " of that" + tense.is() + what();
        }
        if (activity == null || activity == Activity.OTHER) {
            HotSpot largest = breakdown.rows().get(0);
            return "no one activity" + tense.of("explains", "explained") + "that; the largest part, "
                    + Unit.SHARE.format(breakdown.share(largest.seconds())) + "," + tense.is()
                    + breakdown.label(largest, "");
        }
        return Unit.SHARE.format(share) + " of that" + tense.is() + activity.label()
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
}
