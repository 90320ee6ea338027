package scheddtop.measure.reasons;

import java.util.ArrayList;
import java.util.List;
import scheddtop.classad.Ad;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;

/** The jobs that factories have yet to make. */
public final class Factories {
    /** What is read of a factory's cluster ad. */
    public static final List<String> ATTRIBUTES = List.of(
            "ClusterId",
            "Owner",
            "User",
            "DAGManJobId",
            "JobsIdle",
            "JobsPresent",
            "TotalSubmitProcs",
            "JobMaterializeNextProcId",
            "JobMaterializePaused",
            Throttles.FACTORY_MAX_IDLE,
            Throttles.FACTORY_LIMIT);

    private Factories() {}

    /** A paused factory is left out, as it is of the schedd's own count. */
    public static List<WaitingJobs> unmade(List<Ad> clusters, DagTrees dags) {
        List<WaitingJobs> all = new ArrayList<>();
        for (Ad cluster : clusters) {
            double next = cluster.number("JobMaterializeNextProcId");
            double unmade = cluster.number("TotalSubmitProcs") - next;
            if (unmade > 0 && cluster.numberOr("JobMaterializePaused", 0) == 0) {
                all.add(new WaitingJobs(
                        Shape.userOf(cluster),
                        dags.rootOfNode(cluster),
                        List.of((long) cluster.number("ClusterId")),
                        (long) next,
                        unmade,
                        throttleOf(cluster)));
            }
        }
        return all;
    }

    private static Obstacle throttleOf(Ad cluster) {
        Obstacle factory = Obstacle.of(WaitReason.FACTORY).behind(List.of((long) cluster.number("ClusterId")));
        if (cluster.number("JobsIdle") >= cluster.number(Throttles.FACTORY_MAX_IDLE)) {
            return factory.setBy(Throttles.FACTORY_MAX_IDLE)
                    .at(cluster.number("JobsIdle"), cluster.number(Throttles.FACTORY_MAX_IDLE));
        }
        return cluster.number("JobsPresent") >= cluster.number(Throttles.FACTORY_LIMIT)
                ? factory.setBy(Throttles.FACTORY_LIMIT)
                        .at(cluster.number("JobsPresent"), cluster.number(Throttles.FACTORY_LIMIT))
                : factory;
    }
}
