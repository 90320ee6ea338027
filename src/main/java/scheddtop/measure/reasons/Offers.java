package scheddtop.measure.reasons;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;

/** Which jobs the negotiator was offered in its last two cycles, and refused. */
final class Offers {
    /** The clusters that have at least this share of the jobs in the way are named. */
    private static final double NAMED_SHARE = 0.1;

    private final DagTrees dags;
    private final Map<String, String> rejections = new HashMap<>();
    private final Map<String, List<Shape>> bySubmitter = new HashMap<>();
    private final Map<String, Ahead> ahead = new HashMap<>();

    /**
     * The jobs of one submitter that go before the others and find no slot.
     *
     * @param refused those that the negotiator has lately refused
     * @param jobs those and the like of them in the same {@code clusters}, which have {@code shapes} autoclusters
     */
    record Ahead(double refused, double jobs, double shapes, List<Long> clusters, String user) {
        Obstacle as(WaitReason reason, String setting, double bound) {
            return Obstacle.of(reason)
                    .setBy(setting)
                    .behind(clusters)
                    .heldBy(user)
                    .at(jobs, bound)
                    .counting(shapes);
        }
    }

    /** Takes the time from which a rejection is fresh. If that is not known, every rejection is. */
    Offers(List<Shape> shapes, DagTrees dags, double freshFrom) {
        this.dags = dags;
        for (Shape shape : shapes) {
            bySubmitter
                    .computeIfAbsent(shape.submitter(), any -> new ArrayList<>())
                    .add(shape);
            if (shape.job().has("LastRejMatchReason") && !(shape.job().number("LastRejMatchTime") < freshFrom)) {
                rejections.put(
                        shape.autocluster(),
                        shape.job().string("LastRejMatchReason").strip());
            }
        }
    }

    /** Empty unless the negotiator has lately refused such a job. */
    String rejectionOf(Shape shape) {
        return rejections.getOrDefault(shape.autocluster(), "");
    }

    Ahead aheadOf(Shape shape) {
        return ahead.computeIfAbsent(
                shape.submitter(), submitter -> find(bySubmitter.getOrDefault(submitter, List.of())));
    }

    private Ahead find(List<Shape> shapes) {
        double refused = 0;
        Set<Long> refusedClusters = new HashSet<>();
        for (Shape shape : shapes) {
            if (!rejectionOf(shape).isEmpty()) {
                refused += shape.jobs();
                shape.ids().forEach(id -> refusedClusters.add(clusterOrDag(id, shape)));
            }
        }
        Map<Long, Double> jobs = new TreeMap<>();
        Map<String, Double> byUser = new TreeMap<>();
        Set<String> autoclusters = new HashSet<>();
        for (Shape shape : shapes) {
            for (JobId id : shape.fitsNow() && rejectionOf(shape).isEmpty() ? List.<JobId>of() : shape.ids()) {
                if (refusedClusters.contains(clusterOrDag(id, shape))) {
                    jobs.merge(
                            clusterOrDag(id, shape), shape.jobs() / shape.ids().size(), Double::sum);
                    byUser.merge(shape.user(), 1.0, Double::sum);
                    autoclusters.add(shape.autocluster());
                }
            }
        }
        double all = jobs.values().stream().mapToDouble(Double::doubleValue).sum();
        jobs.values().removeIf(some -> some < NAMED_SHARE * all);
        String user = byUser.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
        return new Ahead(refused, Math.rint(all), autoclusters.size(), List.copyOf(jobs.keySet()), user);
    }

    private long clusterOrDag(JobId id, Shape shape) {
        long root = dags.rootOfNode(shape.job());
        return root > 0 ? root : id.cluster();
    }
}
