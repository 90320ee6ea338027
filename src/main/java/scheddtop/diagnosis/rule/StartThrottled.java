package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.SettingAdvice;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.text.Unit;

/** Claims wait for their shadows, because the schedd is set to start only so many at a time. */
final class StartThrottled implements Rule {
    @Override
    public String id() {
        return RuleIds.START_THROTTLED;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double waiting = context.daemon().totals().ad().number("NumJobStartsDelayed");
        if (!(waiting > 0)) {
            return Optional.empty();
        }
        double delay = context.number(CondorSetting.JOB_START_DELAY);
        double count = Math.max(1, context.number(CondorSetting.JOB_START_COUNT));
        double drain = waiting / count * delay;
        // The number is from the last count, and those claims may all have started since.
        double sinceCount = (context.now() - context.daemon().totals().countedAt()) / 1000;
        if (!(drain >= context.limit(Threshold.START_WAIT_SECONDS)) || drain < sinceCount) {
            return Optional.empty();
        }
        return Optional.of(Verdict.warning(
                drain,
                tense -> context.name() + tense.has() + Unit.count(waiting, "claimed slot")
                        + " waiting for a shadow, and" + tense.of("starts", "started") + Unit.COUNT.format(count)
                        + " every " + Unit.AGE.format(delay) + ", so the last" + tense.of("waits", "waited")
                        + Unit.AGE.format(drain) + ".",
                Advice.of("Lower " + SettingAdvice.named(CondorSetting.JOB_START_DELAY, context)
                                + ", or raise JOB_START_COUNT.")
                        .plus(SettingAdvice.blame(CondorSetting.JOB_START_DELAY, context))));
    }
}
