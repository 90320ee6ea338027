package scheddtop.diagnosis;

/** The ids of the rules that other code must know by name. */
public final class RuleIds {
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

    private RuleIds() {}
}
