package scheddtop.diagnosis.rule;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.reasons.ScheddState;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.Pool;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Negotiation;
import scheddtop.text.Unit;

/** No jobs are being matched in a schedd's pool, or only at very long intervals. */
final class NegotiatorDown implements Rule {
    record Unmatched(String pool, NegotiatorState state, double secondsSinceCycle, double cycleSeconds, double idleJobs)
            implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String jobs = daemon + (idleJobs > 0 ? "'s " + Unit.count(idleJobs, "idle job") : "'s jobs");
            String since = "has not finished a cycle for " + Unit.AGE.format(secondsSinceCycle) + ".";
            return jobs + tense.of("cannot be", "could not be") + "matched"
                    + switch (state) {
                        case DOWN -> ": the negotiator" + tense.is() + "down, and " + since;
                        case SILENT -> ": the negotiator" + tense.is() + "silent, and " + since;
                        case ABSENT -> ": its pool" + tense.has() + "no negotiator.";
                        case SLOW, WORKING ->
                            " promptly: the negotiator's last cycle took " + Unit.AGE.format(cycleSeconds) + ".";
                    };
        }

        @Override
        public Optional<String> brief() {
            return Optional.of((state.matches() ? "" : "no matches: ") + "negotiator " + state);
        }

        @Override
        public Scope scope() {
            return new Scope.OfPool(pool);
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(state.matches() ? Effect.DELAYS_STARTS : Effect.STOPS_MATCHES);
        }

        @Override
        public double size() {
            return state.matches() ? cycleSeconds : secondsSinceCycle;
        }
    }

    static final NegotiatorDown DOWN = new NegotiatorDown("negotiator-down", false);
    static final NegotiatorDown SLOW = new NegotiatorDown("negotiator-slow", true);

    private final String id;
    private final boolean stillMatching;

    private NegotiatorDown(String id, boolean stillMatching) {
        this.id = id;
        this.stillMatching = stillMatching;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Negotiation seen = context.ownPool()
                .flatMap(pool -> pool.negotiation(context.now()))
                .map(Evidence::summary)
                .orElse(null);
        if (seen == null || !context.daemon().isSchedd()) {
            return List.of();
        }
        double interval = isNaN(seen.interval()) ? context.number(CondorSetting.NEGOTIATOR_INTERVAL) : NaN;
        NegotiatorState state = NegotiatorState.of(seen, interval);
        if (state == NegotiatorState.WORKING || state.matches() != stillMatching) {
            return List.of();
        }
        double idle = context.idleForSlots();
        if ((state == NegotiatorState.SLOW && idle == 0)
                || (state == NegotiatorState.ABSENT && !isNeeded(seen, context))) {
            return List.of();
        }
        Unmatched trouble = new Unmatched(
                context.ownPool().map(Pool::name).orElse(""), state, seen.cycleAge(), seen.duration(), idle);
        return List.of(Detection.of(Severity.criticalIf(!state.matches()), trouble, remedy(state, context)));
    }

    /** An entry point has no negotiator, nor need a pool whose jobs all flock or go to a grid. */
    private static boolean isNeeded(Negotiation seen, RuleContext context) {
        return NegotiatorState.isOverdue(seen)
                && context.daemon().submitters().stream().anyMatch(submitter -> submitter.number("IdleJobs") > 0)
                && context.setting(CondorSetting.DAEMON_LIST)
                        .filter(daemons -> !ScheddState.hasRouter(daemons))
                        .isPresent()
                && context.setting(CondorSetting.FLOCK_TO)
                        .filter(pools -> pools.text().isBlank())
                        .isPresent();
    }

    private static Remedy remedy(NegotiatorState state, RuleContext context) {
        return switch (state) {
            case SLOW, WORKING ->
                Remedy.of("Its statistics say which phase takes the time.")
                        .inspecting(
                                ToolLines.inPool("condor_status", context, "-negotiator", "-long"),
                                "has the phases of its last cycles");
            case SILENT ->
                Remedy.of(
                        "On the central manager, see what NegotiatorLog last says; condor_restart -fast -negotiator restarts it.");
            case DOWN, ABSENT ->
                Remedy.of(
                        "On the central manager, MasterLog and NegotiatorLog say why; condor_on -negotiator starts it.");
        };
    }
}
