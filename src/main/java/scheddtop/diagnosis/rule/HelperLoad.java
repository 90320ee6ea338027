package scheddtop.diagnosis.rule;

import java.util.Optional;
import java.util.Set;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.ClientCulprits;
import scheddtop.diagnosis.Remedies;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.text.Unit;

/** The schedd's query workers and history helpers load its machine, which no ad counts. */
final class HelperLoad implements Rule {
    private static final double SHORTEST_SECONDS = 1;

    /** Fewer cores than this are no load, however many children there are. */
    private static final double LEAST_CORES = 0.5;

    @Override
    public String id() {
        return RuleIds.HELPER_LOAD;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        return context.host()
                .filter(host -> host.seconds() >= SHORTEST_SECONDS
                        && host.leastBusyChildren() >= context.limit(Threshold.BUSY_HELPERS)
                        && host.childCores() >= LEAST_CORES)
                .map(host -> {
                    boolean history = host.helpers() >= host.workers();
                    CondorSetting limit =
                            history ? CondorSetting.HISTORY_HELPER_MAX_CONCURRENCY : CondorSetting.SCHEDD_QUERY_WORKERS;
                    double count = history ? host.helpers() : host.workers();
                    double most = context.number(limit);
                    return Verdict.warning(
                            host.childCores(),
                            tense -> context.name() + tense.of("runs", "ran")
                                    + Unit.count(count, history ? "history helper" : "query worker")
                                    + (most > 0 ? " of at most " + Unit.COUNT.format(most) : "") + ", on "
                                    + Unit.fixed(host.childCores(), 1) + " cores.",
                            Advice.of(
                                            history
                                                    ? Remedies.HISTORY
                                                    : "Many large job queries run at once; ask for fewer jobs or attributes, and less often.")
                                    .plus(ClientCulprits.behind(Set.of(Activity.QUERIES), context)));
                });
    }
}
