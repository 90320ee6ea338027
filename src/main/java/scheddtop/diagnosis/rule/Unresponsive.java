package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Patient;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.Verdict;
import scheddtop.sample.Sample;
import scheddtop.stats.Unit;

/** The daemon does not answer, whatever the reason. */
final class Unresponsive implements Rule {

    @Override
    public String id() {
        return "unresponsive";
    }

    @Override
    public Optional<Verdict> check(Patient patient) {
        Sample.Failure failure = patient.daemon().failure();
        if (failure == null) {
            return Optional.empty();
        }
        String lasted = Unit.AGE.format((patient.now() - failure.since()) / 1000.0);
        return switch (failure.state()) {
            case UNRESPONSIVE ->
                Verdict.of(
                        true,
                        patient.name() + " has not answered for " + lasted + ".",
                        "It is stopped or stuck in one long call; its late answer will tell which.");
            case DENIED ->
                Verdict.of(
                        false,
                        patient.name() + " refuses this monitor: " + failure.reason() + ".",
                        "Run scheddtop doctor.");
            case MISSING ->
                Verdict.of(
                        true,
                        patient.name() + " has left the collector and has not answered for " + lasted + ".",
                        "See the MasterLog on its host.");
            default ->
                Verdict.of(
                        true,
                        patient.name() + " has been unreachable for " + lasted + ": " + failure.reason() + ".",
                        "Check that it is running, or run scheddtop doctor.");
        };
    }
}
