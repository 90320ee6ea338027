package scheddtop.sample.topic;

import static java.lang.Double.NaN;

import java.util.List;
import java.util.stream.Stream;

/**
 * Jobs of one user that wait for the same thing.
 *
 * @param user empty for jobs that were too many to list
 * @param dag the root of the DAG that they are nodes of; 0 if there is none
 * @param clusters the first few that they are in, in rising order
 * @param job one of them, in the first of those clusters
 */
public record WaitingJobs(
        @Holds(Holds.Text.USER) String user, long dag, List<Long> clusters, long job, double jobs, Obstacle obstacle) {

    public static final Topic<Survey, WaitingJobs> TOPIC =
            new Topic<>("waiting", "why its jobs wait", Survey.class, WaitingJobs.class, Topic.WHILE_ASKED);

    public static final int MOST_CLUSTERS = 100;

    /**
     * What the reasons rest on.
     *
     * @param slots how many were matched against; NaN if the collector did not give them
     * @param flocks whether the jobs may also run in other pools, whose slots were not seen
     */
    public record Survey(double slots, boolean flocks, boolean accountingSeen, boolean userRecordsSeen) {
        public static final Survey NONE = new Survey(NaN, false, false, false);
    }

    public WaitReason reason() {
        return obstacle.reason();
    }

    /** These and more jobs of the same user, whose obstacle differs at most in its figures. */
    public WaitingJobs plus(WaitingJobs more) {
        boolean earlier = more.clusters.isEmpty() || (!clusters.isEmpty() && clusters.get(0) <= more.clusters.get(0));
        return new WaitingJobs(
                user,
                dag == more.dag ? dag : 0,
                clusters.equals(more.clusters)
                        ? clusters
                        : firstOf(Stream.concat(clusters.stream(), more.clusters.stream())),
                earlier ? job : more.job,
                jobs + more.jobs,
                obstacle.and(more.obstacle));
    }

    public static List<Long> firstOf(Stream<Long> clusters) {
        return clusters.distinct().sorted().limit(MOST_CLUSTERS).toList();
    }
}
