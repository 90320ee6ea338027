package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Blockage;
import scheddtop.diagnosis.Finding;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.Delays;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.text.Shell;
import scheddtop.text.Unit;

/** The daemon does not answer, whatever the reason. */
final class Unresponsive implements Rule {
    @Override
    public String id() {
        return RuleIds.UNRESPONSIVE;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        Sample.Failure failure = context.daemon().failure();
        if (failure == null) {
            return Optional.empty();
        }
        double seconds = (context.now() - failure.since()) / 1000.0;

        return Optional.of(verdict(failure, seconds, context).since(failure.since()));
    }

    /** A short silence is told only to someone who asks, unless the schedd is seen to be stuck. */
    @Override
    public double minimumSeconds(RuleContext context) {
        Sample.Failure failure = context.daemon().failure();
        boolean mayPass = failure != null
                && failure.state() == State.UNRESPONSIVE
                && Blockage.during(failure.since(), context.now(), context)
                        .filter(seen -> seen.isHalted() || (seen.isStuck() && context.isAsked()))
                        .isEmpty();
        return mayPass ? context.limit(Threshold.STALL_SECONDS) : 0;
    }

    private static Verdict silent(Sample.Failure failure, double seconds, RuleContext context) {
        Optional<Blockage> seen = Blockage.during(failure.since(), context.now(), context);
        return Verdict.of(
                seen.filter(Blockage::isHalted).isPresent() ? Severity.CRITICAL : Stall.severityOf(seconds, context),
                seconds,
                tense -> context.name() + tense.of("has not answered", "did not answer") + "for "
                        + Unit.AGE.format(seconds)
                        + seen.map(why -> ": it" + tense.is() + why.doing()).orElse("") + ".",
                seen.map(Blockage::advice)
                        .orElse(Advice.of(
                                "It is stopped or stuck in one long call; its late answer will tell which.")));
    }

    private static Verdict verdict(Sample.Failure failure, double seconds, RuleContext context) {
        String name = context.name();
        String lasted = Unit.AGE.format(seconds);
        return switch (failure.state()) {
            case UNRESPONSIVE -> silent(failure, seconds, context);
            case DENIED ->
                Verdict.warning(
                        seconds,
                        tense -> name + tense.of("refuses", "refused") + "this monitor: " + failure.reason() + ".",
                        Advice.of("Run scheddtop doctor."));
            case MISSING ->
                Verdict.of(
                        Severity.CRITICAL,
                        seconds,
                        tense -> name + tense.of("has been", "was") + "missing from the collector for at least "
                                + lasted + ": " + failure.reason() + ".",
                        Advice.of("The MasterLog on its host says why it went.")
                                .running(
                                        "condor_on -name " + Shell.quote(name(failure)) + " -daemon schedd",
                                        "has its master start it"));
            default ->
                Verdict.of(
                        Severity.CRITICAL,
                        seconds,
                        tense -> name + tense.of("has been", "was") + "unreachable for " + lasted + ": "
                                + failure.reason() + ".",
                        Advice.of("Check that it is running, or run scheddtop doctor."));
        };
    }

    @Override
    public boolean isEvent() {
        return true;
    }

    /** A late answer that shows the daemon at work makes the wait part of that work. */
    @Override
    public boolean isExplainedAway(Finding finding, RuleContext context) {
        double waited = context.daemon().poll().replySeconds();
        boolean oneWait = waited >= 0.9 * finding.verdict().size();
        return oneWait
                && context.daemon()
                        .breakdown()
                        .filter(parts -> Delays.explains(parts, waited))
                        .isPresent();
    }

    /** A master is named after its machine. */
    private static String name(Sample.Failure failure) {
        return failure.daemon().name().replaceFirst(".*@", "");
    }
}
