package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.text.Unit;

/** The daemon spends much of its time waiting for host names to resolve. */
final class SlowDns implements Rule {

    @Override
    public String id() {
        return RuleIds.SLOW_DNS;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        return context.recent().flatMap(change -> {
            double share = change.orZero("DCNameResolveRuntime") / change.orZero("DCPumpCycleSum");
            if (!(share >= context.limit(Threshold.SLOW_DNS_SHARE))) {
                return Optional.empty();
            }
            return Optional.of(Verdict.warning(
                    share,
                    tense -> context.name() + tense.of("waits", "waited") + "for DNS " + Unit.SHARE.format(share)
                            + " of the time, in " + Unit.count(change.orZero("DCNameResolve"), "lookup") + " of which "
                            + Unit.COUNT.format(change.orZero("DCNameResolveFail")) + " failed.",
                    Advice.of("Fix the resolver, or run a cache on the host.")));
        });
    }
}
