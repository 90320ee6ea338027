package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Patient;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.stats.Change;
import scheddtop.stats.Unit;

/** The daemon spends much of its time waiting for host names to resolve. */
final class SlowDns implements Rule {

    @Override
    public String id() {
        return "slow-dns";
    }

    @Override
    public Optional<Verdict> check(Patient patient) {
        return patient.interval().flatMap(interval -> {
            double share = interval.shareOfTime("DCNameResolve");
            if (!(share >= patient.limit(Threshold.SLOW_DNS_SHARE))) {
                return Optional.empty();
            }
            Change change = interval.change();
            return Verdict.of(
                    false,
                    patient.name() + " waits for DNS " + Unit.SHARE.format(share) + " of the time, in "
                            + Unit.count(change.orZero("DCNameResolve"), "lookup") + " of which "
                            + Unit.COUNT.format(change.orZero("DCNameResolveFail")) + " failed.",
                    "Fix the resolver, or run a cache on the host.");
        });
    }
}
