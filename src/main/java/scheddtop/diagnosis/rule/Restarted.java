package scheddtop.diagnosis.rule;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.sample.Source;
import scheddtop.sample.topic.ScheddExit;
import scheddtop.text.Unit;

/** The daemon restarted while it was being watched, or shortly before. */
final class Restarted implements Rule {
    /** Start times that differ by less than this are the same, given the daemons' clocks and their order of starting. */
    private static final double MARGIN_SECONDS = 10;

    /** Daemons that start within this of each other may have been restarted together. */
    private static final double SAME_OUTAGE_SECONDS = 120;

    /** An exit that is older than this is not the one before the restart, which then went unlogged, as in a power cut. */
    private static final long LONGEST_PLANNED_MILLIS = 3_600_000;

    record Restart(double secondsAgo, double reconnected, double lost, double trying, boolean asked)
            implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String when = secondsAgo < 1 ? " just now" : " " + Unit.AGE.format(secondsAgo) + " ago";
            String jobs = " Of its running jobs, " + Unit.COUNT.format(reconnected) + " reconnected, "
                    + Unit.COUNT.format(lost) + " did not, and " + Unit.COUNT.format(trying) + tense.of("are", "were")
                    + "still trying.";
            return daemon + (asked ? " was restarted on request" : " restarted") + (tense == Tense.PAST ? "" : when)
                    + "." + (reconnected + lost + trying == 0 ? "" : jobs);
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.RESTARTS);
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.RESTARTS);
        }
    }

    @Override
    public String id() {
        return "restarted";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        boolean watched = !isNaN(context.daemon().restartedAt());
        double ago = (context.now() - (watched ? context.daemon().restartedAt() : beforeWatching(context))) / 1000.0;
        if (Known.fallsShort(context.threshold(Threshold.RESTARTED_SECONDS), ago)) {
            return List.of();
        }
        // An estimate from the uptime wavers, and a later time would be taken for another restart.
        long at =
                (long) (context.now() - 1000 * (watched || isNaN(context.secondsHeld()) ? ago : context.secondsHeld()));
        ToDoubleFunction<String> jobs = outcome -> context.ad().numberOr("JobsRestartReconnects" + outcome, 0);
        // The schedd never lowers its count of attempts.
        double settled =
                jobs.applyAsDouble("Succeeded") + jobs.applyAsDouble("Failed") + jobs.applyAsDouble("Interrupted");
        Optional<ScheddExit> exit = Exits.last(context).filter(last -> at - last.time() < LONGEST_PLANNED_MILLIS);
        if (ago < MARGIN_SECONDS
                && context.known(ScheddExit.TOPIC)
                        .filter(read -> read.time() < context.daemon().configuredAt())
                        .isPresent()) {
            // The log is being read, and will say whether this is an alarm.
            return List.of();
        }
        Restart restart = new Restart(
                ago,
                jobs.applyAsDouble("Succeeded"),
                jobs.applyAsDouble("Failed") + jobs.applyAsDouble("LeaseExpired"),
                Math.max(0, jobs.applyAsDouble("Attempting") - settled),
                exit.filter(last -> !last.isCrash()).isPresent());
        boolean smooth = restart.asked() && restart.lost() == 0;
        return List.of(Detection.of(
                        smooth ? Severity.NOTE : Severity.WARNING,
                        restart,
                        Remedy.of(exit.isPresent() ? "" : "If nobody meant it to, see the MasterLog on its host."))
                .since(at)
                .until(at));
    }

    @Override
    public boolean isEvent() {
        return true;
    }

    /** A new access point has a queue as young as itself, and in a young pool every daemon has just started. */
    private static double beforeWatching(RuleContext context) {
        Ad counted = context.daemon().totals().ad();
        double uptime = context.daemon().uptimeSeconds();
        double started = counted.number("DaemonStartTime");
        boolean younger = started - counted.number("JobQueueBirthdate") > MARGIN_SECONDS
                && context.pools().stream()
                        .flatMap(pool -> pool.negotiators().stream())
                        .anyMatch(negotiator -> started - negotiator.number("DaemonStartTime")
                                > Math.max(MARGIN_SECONDS, Math.min(uptime, SAME_OUTAGE_SECONDS)));
        // By the second poll, a local master's log has said whether it was asked for.
        return younger
                        && context.daemon().polls() >= 2
                        && context.daemon().source().orElse(null) == Source.DIRECT
                ? context.originOfAd().time() - 1000 * uptime
                : NaN;
    }
}
