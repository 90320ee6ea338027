package scheddtop.sample.topic;

import java.util.List;
import java.util.StringJoiner;

/**
 * One periodic expression: a setting of the site's, what some clusters of one user have in common, or an attribute of all jobs.
 *
 * @param name the setting, or the jobs' attribute
 * @param clusterRanges the first and last of each unbroken run of that user's clusters that have it; empty for a setting
 * @param seconds what evaluating it on all its jobs took; NaN if it was not timed
 */
public record Policy(
        @StoredAs("Setting") @Holds(Holds.Text.SETTING) String name,
        @Holds(Holds.Text.PLACE) String origin,
        @Holds(Holds.Text.USER) String user,
        List<Long> clusterRanges,
        double clusters,
        double jobs,
        double seconds) {
    public static final Topic<Topic.None, Policy> TOPIC =
            Topic.ofItems("policies", "its periodic policies", Policy.class, Topic.WHILE_ASKED);

    public boolean isTheSites() {
        return clusterRanges.isEmpty() && clusters == 0;
    }

    /** Whether it was timed on the whole queue, to find one that is set on each job and not on its cluster. */
    public boolean isOfAllJobs() {
        return clusterRanges.isEmpty() && clusters > 0;
    }

    public Policy taking(double time) {
        return new Policy(name, origin, user, clusterRanges, clusters, jobs, time);
    }

    /** An expression that is true of its clusters, and of no other cluster of that user's. */
    public String inItsClusters() {
        StringJoiner any = clusterRanges.size() > 2 ? new StringJoiner(" || ", "(", ")") : new StringJoiner("");
        for (int i = 0; i + 1 < clusterRanges.size(); i += 2) {
            any.add("ClusterId >= " + clusterRanges.get(i) + " && ClusterId <= " + clusterRanges.get(i + 1));
        }
        return any.toString();
    }
}
