package scheddtop.diagnosis.waiting;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.sample.topic.Dag;
import scheddtop.text.Unit;

/** The DAG that fills a limit on DAGMan jobs with its own sub-DAGs. */
public final class DagBlame {
    private DagBlame() {}

    /** Nothing unless one DAG accounts for most of those that run. */
    public static Remedy crowding(Predicate<String> ofUser, RuleContext context) {
        DagTrees dags = JobBlame.dags(context);
        Map<Long, List<Dag>> running = dags.all().stream()
                .filter(dag -> dag.running() && ofUser.test(dag.user()))
                .collect(Collectors.groupingBy(Dag::root));
        List<Dag> tree = Suspects.one(List.copyOf(running.values()), List::size)
                .filter(dagmen -> dagmen.size() > 1)
                .orElse(null);
        if (tree == null) {
            return Remedy.NONE;
        }
        long root = tree.get(0).root();
        int waiting = dags.tree(root).size() - tree.size();
        return JobBlame.cluster(
                        root,
                        tree.get(0).user(),
                        "which runs " + Unit.count(tree.size(), "DAGMan job") + " and has " + Unit.COUNT.format(waiting)
                                + " more waiting",
                        Origin.jobQuery(context.timeOf(Dag.TOPIC)),
                        context)
                .changing(
                        ToolLines.onCluster(root, "condor_rm", context),
                        "ends that DAG, which can be submitted again with -maxjobs and carries on");
    }
}
