package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.stats.Known;
import scheddtop.text.Unit;

/** The daemon spends much of its time waiting for host names to resolve. */
final class SlowDns implements Rule {
    record SlowLookups(double share, double lookups, double failedLookups) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("waits", "waited") + "for DNS " + Unit.SHARE.format(share) + " of the time, in "
                    + Unit.count(lookups, "lookup") + " of which " + Unit.COUNT.format(failedLookups) + " failed.";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.SLOWS_CALLS);
        }

        @Override
        public double size() {
            return share;
        }
    }

    @Override
    public String id() {
        return "slow-dns";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Change change = context.recent().orElse(null);
        if (change == null) {
            return List.of();
        }
        double share = change.orZero("DCNameResolveRuntime") / change.orZero("DCPumpCycleSum");
        return Known.fallsShort(share, context.threshold(Threshold.SLOW_DNS_SHARE))
                ? List.of()
                : List.of(Detection.warning(
                        new SlowLookups(share, change.orZero("DCNameResolve"), change.orZero("DCNameResolveFail")),
                        Remedy.of("Fix the resolver, or run a cache on the host.")));
    }
}
