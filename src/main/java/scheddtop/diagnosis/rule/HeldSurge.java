package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Patient;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.stats.History;
import scheddtop.stats.Metrics;
import scheddtop.stats.Unit;

/** Many jobs were held lately. */
final class HeldSurge implements Rule {
    /** Long enough to span two counts of the queue. */
    private static final long LATELY_MILLIS = 600_000;

    @Override
    public String id() {
        return "held-surge";
    }

    @Override
    public Optional<Verdict> check(Patient patient) {
        double held = Metrics.HELD.read(patient.daemon(), patient.now());
        double least = patient.limit(Threshold.HELD_SURGE_JOBS);
        if (!(held >= least)) {
            return Optional.empty();
        }
        History history = patient.daemon().history();
        double before = history.between(patient.now() - LATELY_MILLIS, patient.now()).stream()
                .mapToDouble(point -> history.value(point, Metrics.HELD))
                .filter(Double::isFinite)
                .min()
                .orElse(held);
        if (held - before < Math.max(least, patient.limit(Threshold.HELD_SURGE_SHARE) * before)) {
            return Optional.empty();
        }
        return Verdict.of(
                false,
                patient.name() + "'s held jobs rose from " + Unit.COUNT.format(before) + " to "
                        + Unit.COUNT.format(held) + " within ten minutes.",
                "condor_q -allusers -hold gives the reasons.");
    }
}
