package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import scheddtop.accounting.Activity;
import scheddtop.accounting.Breakdown;
import scheddtop.accounting.HotSpot;
import scheddtop.accounting.Interval;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.text.Unit;

/** One call held the daemon's only thread for long, whether or not it used any CPU. */
final class Stall implements Rule {
    private static final int CRITICAL_FACTOR = 5;

    @Override
    public String id() {
        return "stall";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double limit = context.limit(Threshold.STALL_SECONDS);
        Interval interval = context.interval().orElse(null);
        Breakdown breakdown = interval == null ? null : interval.breakdown();
        if (interval == null || breakdown == null || breakdown.busy() < limit) {
            return Optional.empty();
        }
        return interval.longestCall().filter(call -> call.seconds() >= limit).flatMap(call -> {
            // The probes that run commands do not say which; the one row that is long enough does.
            List<HotSpot> longEnough = breakdown.rows().stream()
                    .filter(row -> row.seconds() >= 0.9 * call.seconds())
                    .toList();
            HotSpot row = longEnough.size() == 1 ? longEnough.get(0) : call;
            Activity activity = row.activity();
            String advice = activity == Activity.SUBMITS || activity == Activity.EDITS
                    ? "Look for a huge, slow or suspended condor_submit or condor_qedit."
                    : "Usual cause: " + row.probe().about().usualCause();
            return Verdict.of(
                    call.seconds() >= CRITICAL_FACTOR * limit,
                    context.name() + " was held for " + Unit.SECONDS.format(call.seconds()) + " by one call ("
                            + breakdown.label(row, "") + ").",
                    advice);
        });
    }
}
