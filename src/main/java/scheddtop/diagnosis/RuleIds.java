package scheddtop.diagnosis;

import java.util.Set;

/** The ids of the rules that other code must know by name. */
public final class RuleIds {
    public static final String UNRESPONSIVE = "unresponsive";
    public static final String SATURATED = "saturated";
    public static final String CURBED = "curbed";
    public static final String STALE_AD = "stale-ad";
    public static final String AT_LIMIT = "at-limit";
    public static final String FAILING_JOBS = "failing-jobs";
    public static final String START_THROTTLED = "start-throttled";
    public static final String NOT_STARTING = "not-starting";
    public static final String HELD_SURGE = "held-surge";
    public static final String TRANSFER_BACKLOG = "transfer-backlog";
    public static final String HELPER_LOAD = "helper-load";

    public static final String STALL = "stall";
    public static final String RESTARTED = "restarted";
    public static final String CPU_STARVED = "cpu-starved";
    public static final String SLOW_DISK = "slow-disk";
    public static final String SLOW_DNS = "slow-dns";

    /** The signs and the causes of a daemon that keeps its clients waiting. */
    public static final Set<String> OF_A_SLOW_DAEMON =
            Set.of(UNRESPONSIVE, SATURATED, STALL, RESTARTED, CURBED, HELPER_LOAD, CPU_STARVED, SLOW_DISK, SLOW_DNS);

    private RuleIds() {}
}
