package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.HostBlame;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Change;
import scheddtop.text.Unit;

/** The daemon spends much of its time in disk writes, and each of them is slow. */
final class SlowDisk implements Rule {
    record SlowWrites(double share, double secondsEach) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("waits", "waited") + "for the disk " + Unit.SHARE.format(share) + " of the time, "
                    + Unit.SECONDS.format(secondsEach) + " for each write.";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.SLOWS_CALLS);
        }

        @Override
        public double size() {
            return share;
        }
    }

    @Override
    public String id() {
        return "slow-disk";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Change change = context.recent().orElse(null);
        if (change == null) {
            return List.of();
        }
        double waited = change.orZero("DCfsyncRuntime");
        SlowWrites writes = new SlowWrites(waited / change.orZero("DCPumpCycleSum"), waited / change.orZero("DCfsync"));
        if (Known.fallsShort(writes.share(), context.threshold(Threshold.SLOW_DISK_SHARE))
                || Known.fallsShort(writes.secondsEach(), context.threshold(Threshold.SLOW_DISK_SECONDS))) {
            return List.of();
        }
        return List.of(Detection.warning(
                writes,
                Remedy.of("Put JOB_QUEUE_LOG on faster storage, and look for job logs on slow storage.")
                        .plus(HostBlame.disk(context))));
    }
}
