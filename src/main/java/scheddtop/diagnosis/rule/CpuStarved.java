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
import scheddtop.measure.stats.Host;
import scheddtop.text.Unit;

/** The schedd has work to do, and waits for a CPU for much of the time. */
final class CpuStarved implements Rule {
    /** Over less time than this, one unlucky wait would look like a shortage. */
    private static final double SHORTEST_SECONDS = 2;

    record Starved(double waitShare, double cpuShare) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("waits", "waited") + "for a CPU " + Unit.SHARE.format(waitShare)
                    + " of the time, and" + tense.of("runs", "ran") + "for " + Unit.SHARE.format(cpuShare) + ".";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.SLOWS_CALLS);
        }

        @Override
        public double size() {
            return waitShare;
        }
    }

    @Override
    public String id() {
        return "cpu-starved";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Host host = context.host().orElse(null);
        if (host == null
                || Known.fallsShort(host.usage().seconds(), SHORTEST_SECONDS)
                || Known.fallsShort(
                        host.runQueueShare(), Math.max(host.cpuShare(), context.threshold(Threshold.CPU_WAIT_SHARE)))) {
            return List.of();
        }
        return List.of(Detection.warning(
                new Starved(host.runQueueShare(), host.cpuShare()),
                Remedy.of("Move other work off its machine, or give it more cores.")
                        .plus(HostBlame.cpu(context))));
    }
}
