package scheddtop.diagnosis.load;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import scheddtop.diagnosis.blame.ClientBlame;
import scheddtop.diagnosis.blame.ClientLoad;
import scheddtop.diagnosis.blame.PolicyBlame;
import scheddtop.diagnosis.blame.WaitCause;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.QueueSessions;
import scheddtop.measure.stats.LongCall;

/** Who or what is behind one load, from every depth of evidence that is at hand. */
final class LoadBlame {
    private LoadBlame() {}

    static Load of(Cause cause, Interval window, RuleContext context) {
        Optional<LongCall> stall = context.stallThatFills(window).filter(call -> !isOneOfMany(call, context));
        if (stall.isPresent()) {
            return Load.of(cause, WaitCause.behind(stall.get(), context), Effect.STALLS);
        }
        Activity activity = requireNonNull(cause.activity());
        if (activity != Activity.POLICY && isSlowForEveryone(window, context)) {
            return Load.of(
                    cause.by(null),
                    Remedy.of("Most of that is waiting, which makes anybody's calls slow."),
                    Effect.SLOWS_CALLS);
        }
        if (activity == Activity.JOB_CHURN) {
            return ChurnBlame.of(cause, window, context);
        }
        Remedy remedy = Remedy.of(LoadHints.of(cause, window, context))
                .plus(
                        switch (activity) {
                            case SUBMITS, EDITS, QUERIES, MASS_ACTION ->
                                ofCommands(cause, Set.of(activity), window, context);
                            case CONNECTIONS -> ofCommands(cause, Set.copyOf(Activity.ALL), window, context);
                            case OTHER ->
                                cause.candidates().isEmpty()
                                        ? Remedy.NONE
                                        : ofCommands(cause, Set.copyOf(cause.candidates()), window, context);
                            case POLICY -> PolicyBlame.of(LoadHints.passSeconds(window), context);
                            case JOB_CHURN, NEGOTIATION -> Remedy.NONE;
                        });
        Cause named = cause.user() != null || activity == Activity.POLICY
                ? cause
                : remedy.user().map(cause::by).orElse(cause);
        // A light load harms nobody, so nobody's program is to be ended for it.
        return Load.of(
                named,
                activity == Activity.POLICY || window.duty() >= BusyWindow.HEAVY_DUTY
                        ? remedy
                        : remedy.withoutActions());
    }

    /** Long calls that keep coming are a load, unless the schedd was seen to be stuck in the last. */
    private static boolean isOneOfMany(LongCall call, RuleContext context) {
        double least = context.threshold(Threshold.STALL_SECONDS);
        return context.daemon()
                                .delays()
                                .callsSince(0)
                                .filter(other -> other.seconds() >= least
                                        && other.row().activity() == call.row().activity())
                                .count()
                        > 1
                && WaitCause.during(call.start(), call.end(), context)
                        .filter(WaitCause::isStuck)
                        .isEmpty();
    }

    /** Whether most of the busy time is slow writes or name lookups, so that whoever calls at all is booked for much. */
    private static boolean isSlowForEveryone(Interval window, RuleContext context) {
        Change change = window.change();
        double disk = change.orZero("DCfsyncRuntime");
        boolean slowWrites = disk / change.orZero("DCfsync") >= context.threshold(Threshold.SLOW_DISK_SECONDS);
        return (slowWrites ? disk : 0) + change.orZero("DCNameResolveRuntime") >= window.duty() * window.seconds() / 2;
    }

    /** Where the schedd itself names a person, a process is blamed only if it is theirs. */
    private static Remedy ofCommands(Cause cause, Set<Activity> activities, Interval window, RuleContext context) {
        Breakdown breakdown = requireNonNull(window.breakdown());
        String user = cause.user();
        Predicate<String> accounts = user != null
                ? Identity.account(user)::equals
                : account -> !isBusyWithOtherThings(account, activities, breakdown);
        Change change = window.change();
        boolean queries = activities.contains(Activity.QUERIES);
        double calls = (queries
                        ? LoadHints.jobQueries(change)
                                + change.orZero("DCCommand_QUERY_SCHEDD_HISTORY")
                                + change.orZero("DCCommand_QUERY_SCHEDD_ADS")
                        : 0)
                + (activities.equals(Set.of(Activity.QUERIES))
                        ? 0
                        : new QueueSessions(change).byClients() + change.orZero("DCCommand_ACT_ON_JOBS"));
        if (cause.activity() == Activity.CONNECTIONS) {
            calls = Math.max(calls, change.orZero("DCSocket_SharedPortEndpointHandleListenerAccept"));
        }
        boolean forked = cause.activity() == Activity.QUERIES && change.orZero("DCSocket_QueryJobAdsContinuation") == 0;
        // Once the schedd has named the person, their program need be seen for only half as much of the load.
        double share = cause.share() * window.duty() / (user == null ? 1 : 2);
        Remedy onHost =
                ClientBlame.of(new ClientLoad(activities, share, calls / window.seconds(), forked, accounts), context);
        if (user == null) {
            // Without times by user, the edits that running jobs ask for look like anybody's.
            return onHost.blamesAnyone() || !activities.contains(Activity.EDITS)
                    ? onHost
                    : onHost.plus(ChurnBlame.ofEditingJobs(window, context));
        }
        return Remedy.NONE
                .blaming(Culprit.Kind.USER, user, "whose commands take most of that time", context.originOfAd())
                .plus(onHost);
    }

    /** A program that is none of HTCondor's tools may do anything, but the schedd says what its account is doing. */
    private static boolean isBusyWithOtherThings(String account, Set<Activity> activities, Breakdown breakdown) {
        double other = 0;
        for (HotSpot spot : breakdown.spots()) {
            String user = spot.probe().user();
            if (user != null && Identity.account(user).equals(account) && !activities.contains(spot.activity())) {
                other += spot.seconds();
            }
        }
        return breakdown.share(other) >= Cause.LEADING_SHARE;
    }
}
