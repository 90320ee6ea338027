package scheddtop.sample.topic;

import java.time.Duration;

/** The shadows of one cluster that keep connecting to their schedd, as they do for each edit that a job asks for. */
public record BusyShadows(
        @Holds(Holds.Text.USER) String account, long cluster, double jobs, double connectionsPerSecond) {
    public static final Topic<Topic.None, BusyShadows> TOPIC =
            Topic.ofItems("busy-shadows", "its shadows", BusyShadows.class, Duration.ofMinutes(1));
}
