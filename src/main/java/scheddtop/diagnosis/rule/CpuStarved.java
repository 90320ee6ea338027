package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Blockage;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.text.Unit;

/** The schedd has work to do, and waits for a CPU for much of the time. */
final class CpuStarved implements Rule {
    private static final double SHORTEST_SECONDS = 2;

    @Override
    public String id() {
        return RuleIds.CPU_STARVED;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        return context.host()
                .filter(host -> host.seconds() >= SHORTEST_SECONDS
                        && host.runQueueShare() >= context.limit(Threshold.CPU_WAIT_SHARE)
                        && host.runQueueShare() > host.cpuShare())
                .map(host -> Verdict.warning(
                        host.runQueueShare(),
                        tense -> context.name() + tense.of("waits", "waited") + "for a CPU "
                                + Unit.SHARE.format(host.runQueueShare()) + " of the time, and"
                                + tense.of("runs", "ran") + "for " + Unit.SHARE.format(host.cpuShare()) + ".",
                        Advice.of("Move other work off its machine, or give it more cores.")
                                .plus(Blockage.cpuUsers(context))));
    }
}
