package scheddtop.diagnosis.rule;

import java.util.Arrays;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Verdict;
import scheddtop.stats.Pool;

/** A negotiator ran out of time with this schedd in its last cycle. */
final class NegotiationTimeout implements Rule {

    @Override
    public String id() {
        return "negotiation-timeout";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        for (Pool pool : context.pools()) {
            for (Ad negotiator : pool.negotiators()) {
                String late = negotiator.string("LastNegotiationCycleScheddsOutOfTime0");
                if (!late.isEmpty()
                        && Arrays.stream(late.split("[, ]+"))
                                .anyMatch(entry -> entry.equalsIgnoreCase(
                                                context.daemon().id().name())
                                        || entry.equals(context.ad().string("MyAddress")))) {
                    return Verdict.of(
                            false,
                            context.name() + " ran out of time in the last cycle of negotiator "
                                    + negotiator.string("Name") + ", so some of its jobs were not considered.",
                            "Lighten its load, or raise NEGOTIATOR_MAX_TIME_PER_SCHEDD.");
                }
            }
        }
        return Optional.empty();
    }
}
