package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.Metrics;
import scheddtop.text.Unit;

/** The schedd has been told to stop, and waits for its running jobs. It still takes submits, and starts none of them. */
final class Draining implements Rule {
    record Drain(double runningJobs, double idleJobs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.is() + "draining: it was told to stop, and" + tense.of("waits", "waited") + "for "
                    + Unit.count(runningJobs, "running job") + "."
                    + (idleJobs > 0
                            ? " " + Unit.count(idleJobs, "idle job") + " will not start before it is back."
                            : "");
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.STOPS_MATCHES, Effect.STOPS_STARTS, Effect.TAKES_NO_WORK);
        }

        @Override
        public boolean isDeliberate() {
            return true;
        }
    }

    @Override
    public String id() {
        return "draining";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        if (!context.daemon().isDraining() || !context.daemon().state().answers()) {
            return List.of();
        }
        return List.of(Detection.note(
                new Drain(context.metric(Metrics.RUNNING), context.metric(Metrics.IDLE)),
                Remedy.of("Submit elsewhere meanwhile.")));
    }
}
