package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.Pool;

/** A negotiator ran out of time with this schedd, or with one of its submitters, in its last cycle. */
final class NegotiationTimeout implements Rule {

    @Override
    public String id() {
        return "negotiation-timeout";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        for (Pool pool : context.pools()) {
            for (Ad negotiator : pool.negotiators()) {
                List<String> schedds = items(negotiator, "LastNegotiationCycleScheddsOutOfTime0");
                if (schedds.stream()
                        .anyMatch(entry ->
                                entry.equalsIgnoreCase(context.daemon().id().name())
                                        || entry.equals(context.ad().string("MyAddress")))) {
                    return verdict(
                            context, negotiator, "", "Lighten its load, or raise NEGOTIATOR_MAX_TIME_PER_SCHEDD.");
                }
                List<String> submitters = items(negotiator, "LastNegotiationCycleSubmittersOutOfTime0");
                for (Ad submitter :
                        submitters.isEmpty() ? List.<Ad>of() : context.daemon().submitters()) {
                    if (submitter.number("IdleJobs") > 0 && submitters.contains(submitter.string("Name"))) {
                        return verdict(
                                context,
                                negotiator,
                                "'s submitter " + submitter.string("Name"),
                                "Have them keep fewer kinds of idle job, or raise NEGOTIATOR_MAX_TIME_PER_SUBMITTER.");
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Verdict> verdict(RuleContext context, Ad negotiator, String whose, String advice) {
        return Optional.of(Verdict.warning(
                0,
                tense -> context.name() + whose + " ran out of time in" + tense.of("the last", "a")
                        + "cycle of negotiator " + negotiator.string("Name")
                        + ", so some of its jobs were not considered.",
                Advice.of(advice)));
    }

    private static List<String> items(Ad ad, String attribute) {
        String list = ad.string(attribute);
        return list.isEmpty() ? List.of() : List.of(list.split("[, ]+"));
    }
}
