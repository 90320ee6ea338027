package scheddtop.diagnosis.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.OutOfTime;
import scheddtop.measure.stats.Pool;

/** A negotiator ran out of time with this schedd, or with one of its submitters, in its last cycle. */
final class NegotiationTimeout implements Rule {
    /** The submitter is empty where the time ran out for the whole schedd. */
    record TimedOut(String negotiator, String submitter) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + (submitter.isEmpty() ? "" : "'s submitter " + submitter) + " ran out of time in"
                    + tense.of("the last", "a") + "cycle of negotiator " + negotiator
                    + ", so some of its jobs were not considered.";
        }

        @Override
        public Scope scope() {
            return submitter.isEmpty() ? new Scope.OfDaemon() : new Scope.OfUser(submitter);
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.SATURATES, Effect.STOPS_ANSWERS);
        }

        @Override
        public String variant() {
            return negotiator;
        }
    }

    @Override
    public String id() {
        return "negotiation-timeout";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        List<Detection> found = new ArrayList<>();
        for (Pool pool : context.pools()) {
            for (OutOfTime cycle : pool.outOfTime(context.now())) {
                String name = cycle.negotiator();
                if (cycle.hasSchedd(context.ad())) {
                    found.add(Detection.warning(
                            new TimedOut(name, ""),
                            Remedy.of("Lighten its load, or raise NEGOTIATOR_MAX_TIME_PER_SCHEDD.")));
                }
                for (String late : cycle.submitters()) {
                    if (context.daemon().submitters().stream()
                            .anyMatch(submitter -> submitter.number("IdleJobs") > 0
                                    && submitter.string("Name").equals(late))) {
                        found.add(
                                Detection.warning(
                                        new TimedOut(name, late),
                                        Remedy.of(
                                                "Have them keep fewer kinds of idle job, or raise NEGOTIATOR_MAX_TIME_PER_SUBMITTER.")));
                    }
                }
            }
        }
        return found;
    }
}
