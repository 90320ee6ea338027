package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.text.Unit;

/** The daemon spends much of its time waiting for host names to resolve. */
final class SlowDns implements Rule {
    /** One slow lookup may be chance. */
    private static final double FEWEST_SLOW = 2;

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
        Ad ad = context.ad();
        double threshold = context.threshold(Threshold.SLOW_DNS_SHARE);
        Optional<SlowLookups> slow =
                context.recent().map(change -> lookups(change::orZero)).filter(seen -> seen.share() >= threshold);
        // A short watch can fall between two lookups. The daemon's own recent counters then know more.
        if (slow.isEmpty()
                && context.daemon().state().answers()
                && ad.number("RecentDCNameResolveSlow") >= FEWEST_SLOW
                && context.daemon().isNewlyWatched()) {
            slow = Optional.of(lookups(counter -> ad.numberOr("Recent" + counter, 0)))
                    .filter(seen -> seen.share() >= threshold);
        }
        return slow
                .map(seen -> Detection.warning(seen, Remedy.of("Fix the resolver, or run a cache on the host.")))
                .stream()
                .toList();
    }

    private static SlowLookups lookups(ToDoubleFunction<String> rise) {
        return new SlowLookups(
                rise.applyAsDouble("DCNameResolveRuntime") / rise.applyAsDouble("DCPumpCycleSum"),
                rise.applyAsDouble("DCNameResolve"),
                rise.applyAsDouble("DCNameResolveFail"));
    }
}
