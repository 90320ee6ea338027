package scheddtop.diagnosis.waiting;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.sample.topic.Dag;
import scheddtop.text.Unit;

/**
 * A DAG together with its sub-DAGs. A sub-DAG that has counted its own nodes is counted as those, and not as a node.
 *
 * @param heldBack the nodes that are ready and have not been submitted
 */
public record Workflow(
        long cluster,
        String name,
        String user,
        double subDags,
        double nodes,
        double done,
        double failed,
        double queued,
        double heldBack,
        double inScripts,
        boolean running) {

    static List<Workflow> in(DagTrees dags) {
        return dags.all().stream()
                .collect(Collectors.groupingBy(Dag::root, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(tree -> of(tree.getKey(), tree.getValue()))
                .sorted(Comparator.comparingDouble(Workflow::nodes).reversed())
                .toList();
    }

    private static Workflow of(long root, List<Dag> tree) {
        List<Dag> counted = tree.stream().filter(dag -> dag.nodes() >= 0).toList();
        double inner = (double) counted.stream().filter(dag -> !dag.isRoot()).count();
        return new Workflow(
                root,
                tree.get(0).name(),
                tree.get(0).user(),
                tree.size() - 1,
                counted.isEmpty() ? NaN : sum(counted, Dag::nodes) - inner,
                sum(counted, Dag::done),
                sum(counted, Dag::failed),
                Math.max(0, sum(tree, Dag::queued) - inner),
                sum(counted, Dag::ready),
                sum(counted, Dag::inScripts),
                tree.stream().filter(Dag::isRoot).allMatch(Dag::running));
    }

    private static double sum(List<Dag> dags, ToDoubleFunction<Dag> figure) {
        return dags.stream().mapToDouble(figure).sum();
    }

    /** Such as "sweep.dag (377) of bio: 12 of 200 nodes done, 2 queued, 186 held back". */
    public String progress() {
        String whose = Whose.dag(name, cluster) + " of " + Identity.account(user) + ": "
                + (running ? "" : "DAGMan itself is held or waiting, so nothing more is submitted; ");
        if (isNaN(nodes)) {
            return whose + "it has not yet counted its nodes";
        }
        return whose + Unit.COUNT.format(done) + " of " + Unit.count(nodes, "node") + " done"
                + some(failed, "failed") + some(queued, "queued") + some(inScripts, "in a PRE or POST script")
                + some(heldBack, running ? "held back" : "ready")
                + (subDags > 0 ? ", in " + Unit.count(subDags, "sub-DAG") : "");
    }

    private static String some(double nodes, String state) {
        return nodes > 0 ? ", " + Unit.COUNT.format(nodes) + " " + state : "";
    }
}
