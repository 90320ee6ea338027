package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.ClientBlame;
import scheddtop.diagnosis.blame.ClientLoad;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.diagnosis.load.LoadHints;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Host;
import scheddtop.sample.topic.ClientKind;
import scheddtop.sample.topic.HostUsage;
import scheddtop.text.Unit;

/** The schedd's query workers and history helpers load its machine, which no ad counts. */
final class HelperLoad implements Rule {
    /** The kernel counts a child's time in ticks, which is too coarse for less time than this. */
    private static final double SHORTEST_SECONDS = 1;
    /** Fewer cores than this are no load, however many children there are. */
    private static final double LEAST_CORES = 0.5;

    record Children(boolean history, double running, double allowed, double cores) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("runs", "ran") + Unit.count(running, history ? "history helper" : "query worker")
                    + (allowed > 0 ? " of at most " + Unit.COUNT.format(allowed) : "") + ", on " + Unit.fixed(cores, 1)
                    + " cores.";
        }

        @Override
        public double size() {
            return cores;
        }
    }

    @Override
    public String id() {
        return "helper-load";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Host host = context.host().orElse(null);
        if (host == null
                || Known.fallsShort(host.usage().leastWorkersAndHelpers(), context.threshold(Threshold.BUSY_HELPERS))) {
            return List.of();
        }
        context.want(ClientKind.TOPIC);
        HostUsage usage = host.usage();
        if (usage.seconds() < SHORTEST_SECONDS || Known.fallsShort(host.childCores(), LEAST_CORES)) {
            return List.of();
        }
        boolean history = usage.helpers() >= usage.workers();
        Children children = new Children(
                history,
                Math.max(usage.helpers(), usage.workers()),
                context.number(
                        history ? CondorSetting.HISTORY_HELPER_MAX_CONCURRENCY : CondorSetting.SCHEDD_QUERY_WORKERS),
                host.childCores());
        // Each child serves one client, which stays connected throughout.
        ClientLoad load = new ClientLoad(
                Set.of(Activity.QUERIES),
                usage.leastWorkersAndHelpers(),
                Double.POSITIVE_INFINITY,
                false,
                account -> true);
        return List.of(Detection.warning(
                children,
                Remedy.of(
                                history
                                        ? LoadHints.HISTORY
                                        : "Many large job queries run at once; ask for fewer jobs or attributes, and less often.")
                        .plus(ClientBlame.of(load, context))));
    }
}
