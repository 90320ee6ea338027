package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.text.Unit;

/** The daemon spends much of its time in disk writes, and each of them is slow. */
final class SlowDisk implements Rule {

    @Override
    public String id() {
        return RuleIds.SLOW_DISK;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        return context.recent().flatMap(change -> {
            double share = change.orZero("DCfsyncRuntime") / change.orZero("DCPumpCycleSum");
            double each = change.orZero("DCfsyncRuntime") / change.orZero("DCfsync");
            if (!(share >= context.limit(Threshold.SLOW_DISK_SHARE)
                    && each >= context.limit(Threshold.SLOW_DISK_SECONDS))) {
                return Optional.empty();
            }
            return Optional.of(Verdict.warning(
                    share,
                    tense -> context.name() + tense.of("waits", "waited") + "for the disk " + Unit.SHARE.format(share)
                            + " of the time, " + Unit.SECONDS.format(each) + " for each write.",
                    Advice.of("Put JOB_QUEUE_LOG on faster storage, and look for job logs on slow storage.")));
        });
    }
}
