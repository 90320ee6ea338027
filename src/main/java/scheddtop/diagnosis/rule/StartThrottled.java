package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.SettingBlame;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.text.Unit;

/** Claims wait for their shadows, because the schedd is set to start only so many at a time. */
final class StartThrottled implements Rule {
    record Throttled(double waitingClaims, double startCount, double delaySeconds) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.count(waitingClaims, "claimed slot") + " waiting for a shadow, and"
                    + tense.of("starts", "started") + Unit.COUNT.format(startCount) + " every "
                    + Unit.AGE.format(delaySeconds) + ", so the last" + tense.of("waits", "waited")
                    + Unit.AGE.format(size()) + ".";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.DELAYS_STARTS);
        }

        /** The seconds until the last has started. */
        @Override
        public double size() {
            return waitingClaims / startCount * delaySeconds;
        }
    }

    @Override
    public String id() {
        return "start-throttled";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double waiting = context.daemon().totals().ad().number("NumJobStartsDelayed");
        if (Known.showsNone(waiting)) {
            return List.of();
        }
        Throttled throttled = new Throttled(
                waiting,
                Math.max(1, context.number(CondorSetting.JOB_START_COUNT)),
                context.number(CondorSetting.JOB_START_DELAY));
        // The number is from the last count, and those claims may all have started since.
        double sinceCount = (context.now() - context.daemon().totals().countedAt()) / 1000;
        if (Known.fallsShort(throttled.size(), context.threshold(Threshold.START_WAIT_SECONDS))
                || throttled.size() < sinceCount) {
            return List.of();
        }
        return List.of(Detection.warning(
                throttled,
                Remedy.of("Lower " + SettingBlame.named(CondorSetting.JOB_START_DELAY, context)
                                + ", or raise JOB_START_COUNT.")
                        .plus(SettingBlame.blame(CondorSetting.JOB_START_DELAY, context))));
    }
}
