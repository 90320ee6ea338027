package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Cause;
import scheddtop.diagnosis.Patient;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.stats.Breakdown;
import scheddtop.stats.Interval;

/** The daemon has almost no idle time left. */
final class Saturated implements Rule {
    /** A shorter burst is ordinary work. */
    private static final long SUSTAINED_MILLIS = 10_000;
    /** A load that hovers about the threshold must fall to this share of it before it counts as easing. */
    private static final double STILL_SATURATED = 0.85;

    @Override
    public String id() {
        return "saturated";
    }

    @Override
    public Optional<Verdict> check(Patient patient) {
        return busierThan(patient.limit(Threshold.SATURATED_WARNING), patient);
    }

    @Override
    public Optional<Verdict> recheck(Patient patient) {
        return busierThan(STILL_SATURATED * patient.limit(Threshold.SATURATED_WARNING), patient);
    }

    private static Optional<Verdict> busierThan(double warning, Patient patient) {
        Breakdown last = patient.interval().map(Interval::breakdown).orElse(null);
        if (last == null || !(last.duty() >= warning)) {
            return Optional.empty();
        }
        double sustained = patient.daemon()
                .history()
                .breakdown(patient.now() - SUSTAINED_MILLIS, patient.now())
                .orElse(last)
                .duty();
        if (sustained < warning) {
            return Optional.empty();
        }

        return Verdict.of(
                sustained >= patient.limit(Threshold.SATURATED_CRITICAL),
                patient.name() + " is " + Cause.sentence(last),
                Cause.of(last).advice());
    }
}
