package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Verdict;
import scheddtop.sample.Sample;
import scheddtop.text.Unit;

/** The daemon does not answer, whatever the reason. */
final class Unresponsive implements Rule {

    @Override
    public String id() {
        return "unresponsive";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        Sample.Failure failure = context.daemon().failure();
        if (failure == null) {
            return Optional.empty();
        }
        String lasted = Unit.AGE.format((context.now() - failure.since()) / 1000.0);
        return switch (failure.state()) {
            case UNRESPONSIVE ->
                Verdict.of(
                        true,
                        context.name() + " has not answered for " + lasted + ".",
                        "It is stopped or stuck in one long call; its late answer will tell which.");
            case DENIED ->
                Verdict.of(
                        false,
                        context.name() + " refuses this monitor: " + failure.reason() + ".",
                        "Run scheddtop doctor.");
            case MISSING ->
                Verdict.of(
                        true,
                        context.name() + " has left the collector and has not answered for " + lasted + ".",
                        "See the MasterLog on its host.");
            default ->
                Verdict.of(
                        true,
                        context.name() + " has been unreachable for " + lasted + ": " + failure.reason() + ".",
                        "Check that it is running, or run scheddtop doctor.");
        };
    }
}
