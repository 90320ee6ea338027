package scheddtop.diagnosis.rule;

import java.util.List;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.SettingBlame;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.text.Unit;

/** Every query worker is taken, so the schedd walks the queue for further queries itself, between its other work. */
final class WorkersTaken implements Rule {
    private static final String OWN_WALKS = "DCSocket_QueryJobAdsContinuation";

    /** From this share of the time on, other clients feel it. */
    private static final double FELT_SHARE = 0.25;

    record AllTaken(double workers, double share) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + "no query worker free, of " + Unit.COUNT.format(workers) + ", and"
                    + tense.of("spends", "spent") + Unit.SHARE.format(share)
                    + " of the time answering job queries itself.";
        }

        @Override
        public double size() {
            return share;
        }
    }

    @Override
    public String id() {
        return "workers-taken";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Change change =
                context.recent().filter(recent -> recent.orZero(OWN_WALKS) > 0).orElse(null);
        if (change == null || Known.showsNone(context.number(CondorSetting.SCHEDD_QUERY_WORKERS))) {
            return List.of();
        }
        double share = change.orZero(OWN_WALKS + "Runtime") / change.orZero("DCPumpCycleSum");
        return List.of(Detection.of(
                share >= FELT_SHARE ? Severity.WARNING : Severity.NOTE,
                new AllTaken(context.number(CondorSetting.SCHEDD_QUERY_WORKERS), share),
                Remedy.of("Look for clients that read their answers slowly, or raise "
                        + SettingBlame.named(CondorSetting.SCHEDD_QUERY_WORKERS, context) + ".")));
    }
}
