package scheddtop.measure.reasons;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import scheddtop.classad.Ad;
import scheddtop.sample.topic.Dag;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.text.Wrapping;

/** The DAGs of one queue, each within its root. */
public final class DagTrees {
    public static final DagTrees NONE = new DagTrees(List.of());

    /** By these the DAGMan jobs and their nodes are grouped. */
    public static final List<String> ATTRIBUTES = List.of(
            "JobUniverse",
            "JobStatus",
            "Owner",
            "User",
            "DAGManJobId",
            "JobBatchName",
            "DAG_NodesTotal",
            "DAG_NodesDone",
            "DAG_NodesFailed",
            "DAG_NodesQueued",
            "DAG_NodesReady",
            "DAG_NodesPrerun",
            "DAG_NodesPostrun",
            "DAGMan_MaxJobs",
            "DAGMan_MaxIdle");

    private static final int IDLE = 1;
    private static final int RUNNING = 2;
    private static final int REMOVED = 3;
    private static final int COMPLETED = 4;
    private static final int LONGEST_NAME = 80;

    private final Map<Long, Dag> byCluster = new TreeMap<>();

    public DagTrees(List<Dag> dags) {
        dags.forEach(dag -> byCluster.put(dag.cluster(), dag));
    }

    /** Takes the groups of every job that is in the scheduler universe or is a node. */
    public static DagTrees in(List<Ad> groups) {
        Map<Long, Ad> managers = new HashMap<>();
        Map<Long, Set<Long>> nodes = new HashMap<>();
        Map<Long, Double> idle = new HashMap<>();
        for (Ad group : groups) {
            List<Long> clusters = JobId.clustersOf(JobId.in(group)).toList();
            long parent = parentOf(group);
            double status = group.number("JobStatus");
            if (group.number("JobUniverse") == Shape.SCHEDULER) {
                clusters.forEach(cluster -> managers.put(cluster, group));
            }
            if (parent > 0 && status != REMOVED && status != COMPLETED) {
                nodes.computeIfAbsent(parent, any -> new HashSet<>()).addAll(clusters);
                idle.merge(parent, status == IDLE ? group.number("JobCount") : 0, Double::sum);
            }
        }
        List<Dag> dags = new ArrayList<>();
        managers.forEach((cluster, ad) -> {
            if (ad.has("DAG_NodesTotal") || parentOf(ad) > 0 || nodes.containsKey(cluster)) {
                long root = rootAmong(managers, cluster);
                double queued = nodes.getOrDefault(cluster, Set.of()).size();
                dags.add(dag(
                        cluster,
                        root,
                        ad,
                        batchOf(managers.getOrDefault(root, ad), root),
                        queued,
                        idle.getOrDefault(cluster, 0.0)));
            }
        });
        return new DagTrees(dags);
    }

    /** DAGMan renews its counts only every few minutes, so nodes that it calls ready may have been submitted since. */
    private static Dag dag(long cluster, long root, Ad ad, String name, double queued, double idle) {
        double submittedSince = Math.max(0, queued - ad.numberOr("DAG_NodesQueued", 0));
        return new Dag(
                cluster,
                root,
                Shape.userOf(ad),
                name,
                ad.number("JobStatus") == RUNNING,
                ad.number("DAG_NodesTotal"),
                ad.number("DAG_NodesDone"),
                ad.number("DAG_NodesFailed"),
                queued,
                idle,
                Math.max(0, ad.numberOr("DAG_NodesReady", 0) - submittedSince),
                ad.numberOr("DAG_NodesPrerun", 0) + ad.numberOr("DAG_NodesPostrun", 0),
                ad.number("DAGMan_MaxJobs"),
                ad.number("DAGMan_MaxIdle"));
    }

    /** Anyone can name any cluster as a parent, so only an older one of the same user's counts. */
    private static long rootAmong(Map<Long, Ad> managers, long cluster) {
        long root = cluster;
        while (true) {
            Ad child = requireNonNull(managers.get(root));
            Ad parent = managers.get(parentOf(child));
            if (parent == null
                    || parentOf(child) >= root
                    || !Shape.userOf(parent).equals(Shape.userOf(child))) {
                return root;
            }
            root = parentOf(child);
        }
    }

    private static long parentOf(Ad job) {
        return (long) job.numberOr("DAGManJobId", 0);
    }

    private static String batchOf(Ad manager, long cluster) {
        return Wrapping.cut(manager.string("JobBatchName").replaceFirst("\\+" + cluster + "$", ""), LONGEST_NAME);
    }

    public List<Dag> all() {
        return List.copyOf(byCluster.values());
    }

    public Optional<Dag> find(long cluster) {
        return Optional.ofNullable(byCluster.get(cluster));
    }

    /** Empty if it has no name, or is not known. */
    public String nameOf(long dag) {
        return find(dag).map(Dag::name).orElse("");
    }

    /** The root of the DAG that has a cluster's number; the number itself if no such DAG is known. */
    public long rootOf(long dag) {
        return find(dag).map(Dag::root).orElse(dag);
    }

    /** The root of the DAG that a job is a node of; 0 if it is a node of none that its user has in the queue. */
    long rootOfNode(Ad job) {
        return find(parentOf(job))
                .filter(dag -> dag.user().equals(Shape.userOf(job)))
                .map(Dag::root)
                .orElse(0L);
    }

    /** A root with all its sub-DAGs, or a sub-DAG by itself. */
    public List<Dag> tree(long dag) {
        return byCluster.values().stream()
                .filter(one -> one.root() == dag || one.cluster() == dag)
                .toList();
    }

    /** An expression that is true of the nodes of a DAG, at every depth. */
    public String nodesOf(long dag) {
        List<Dag> tree = tree(dag);
        return tree.size() < 2
                ? "DAGManJobId == " + dag
                : tree.stream()
                        .map(one -> Long.toString(one.cluster()))
                        .collect(joining(",", "member(DAGManJobId, {", "})"));
    }

    /** The nodes that running DAGs could submit, and do not. */
    public List<WaitingJobs> heldBack() {
        return byCluster.values().stream()
                .filter(dag -> dag.running() && dag.ready() > 0)
                .map(dag -> new WaitingJobs(
                        dag.user(), dag.root(), List.of(dag.cluster()), 0, dag.ready(), throttleOf(dag)))
                .toList();
    }

    private static Obstacle throttleOf(Dag dag) {
        Obstacle throttle = Obstacle.of(WaitReason.DAG_THROTTLE).behind(List.of(dag.cluster()));
        if (dag.maxJobs() > 0 && dag.queued() >= dag.maxJobs()) {
            return throttle.setBy(Throttles.MAX_JOBS).at(dag.queued(), dag.maxJobs());
        }
        return dag.maxIdle() > 0 && dag.idleJobs() >= dag.maxIdle()
                ? throttle.setBy(Throttles.MAX_IDLE).at(dag.idleJobs(), dag.maxIdle())
                : throttle;
    }
}
