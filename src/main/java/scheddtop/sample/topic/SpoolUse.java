package scheddtop.sample.topic;

import java.time.Duration;

/** The room that one cluster's files take in a schedd's spool. The account is empty where the daemons own them all. */
public record SpoolUse(long cluster, @Holds(Holds.Text.USER) String account, double bytes) {
    public static final Topic<Topic.None, SpoolUse> TOPIC =
            Topic.ofItems("spool", "its spool", SpoolUse.class, Duration.ofMinutes(2));
}
