package scheddtop.measure.stats;

import java.util.List;
import scheddtop.classad.Ad;
import scheddtop.sample.Topic;

/** A cluster, or those of its jobs that have something in common, from a query of the queue. */
public record JobGroup(long time, Ad ad) {
    /** An answer about the queue is used for this long, and then forgotten rather than shown as if it still held. */
    private static final long LIFE_MILLIS = 600_000;

    /** The groups on a topic, largest first. */
    public static List<JobGroup> on(Topic topic, Daemon daemon, long now) {
        return daemon.evidence(topic)
                .filter(latest -> now - latest.time() <= LIFE_MILLIS)
                .map(latest -> latest.items()
                        .map(ad -> new JobGroup(latest.time(), ad))
                        .toList())
                .orElse(List.of());
    }

    public long cluster() {
        return (long) ad.numberOr("ClusterId", 0);
    }

    public String user() {
        return ad.has("User") ? ad.string("User") : ad.string("Owner");
    }

    public double jobs() {
        return ad.numberOr("Jobs", 0);
    }

    public double count(String attribute) {
        return ad.numberOr(attribute, 0);
    }

    /** Why they are held, paused or not matched. */
    public String reason() {
        return ad.string("Reason");
    }

    /** Such as "batch nightly of DAG 7"; empty if it belongs to neither. */
    public String batch() {
        String name = ad.string("JobBatchName");
        String dag = ad.has("DAGManJobId") ? "DAG " + (long) count("DAGManJobId") : "";
        return name.isEmpty() ? dag : "batch " + name + (dag.isEmpty() ? "" : " of " + dag);
    }
}
