package scheddtop.measure.reasons;

/** The names of the throttles that are attributes of a job or of a user, and not settings of a daemon. */
public final class Throttles {
    public static final String MAX_JOBS = "DAGMan_MaxJobs";
    public static final String MAX_IDLE = "DAGMan_MaxIdle";
    public static final String FACTORY_MAX_IDLE = "JobMaterializeMaxIdle";
    public static final String FACTORY_LIMIT = "JobMaterializeLimit";
    public static final String USER_CAP = "MaxJobsRunning";
    public static final String CEILING = "Ceiling";

    private Throttles() {}
}
