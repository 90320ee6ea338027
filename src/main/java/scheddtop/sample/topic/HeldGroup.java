package scheddtop.sample.topic;

import java.util.List;

/**
 * Held jobs of one user and hold code. Those of small clusters are joined, so the groups add up to all held jobs.
 *
 * @param clusters how many are joined in it; NaN where there were too many to count
 * @param reason that of one of the jobs; fetched only for the largest groups
 */
public record HeldGroup(
        @StoredAs("ClusterId") long cluster,
        @StoredAs("DAGManJobId") long dag,
        @Holds(Holds.Text.USER) String user,
        @StoredAs("HoldReasonCode") long code,
        double jobs,
        double clusters,
        @Holds(Holds.Text.FREE_TEXT) String reason)
        implements Jobs {
    public static final Topic<Topic.None, HeldGroup> TOPIC =
            Topic.ofItems("holds", "its held jobs", HeldGroup.class, Topic.WHILE_ASKED);

    public static final long BY_OWN_POLICY = 3;
    public static final long BY_SITE_POLICY = 26;

    /** The codes for condor_hold, for a submit on hold, and for input that is being spooled. */
    public static final List<Long> ON_PURPOSE = List.of(1L, 15L, 16L);

    public boolean isUnwanted() {
        return !ON_PURPOSE.contains(code);
    }

    public HeldGroup because(String text) {
        return new HeldGroup(cluster, dag, user, code, jobs, clusters, text);
    }
}
