package scheddtop.measure.stats;

/** The only settings that a schedd is ever asked for, apart from the members of its named periodic policies. */
public enum CondorSetting {
    MAX_JOBS_SUBMITTED,
    MAX_JOBS_PER_OWNER,
    MAX_JOBS_RUNNING,
    MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER,
    START_SCHEDULER_UNIVERSE,
    START_LOCAL_UNIVERSE,
    RESERVED_SWAP,
    CURB_MATCHMAKING,
    JOB_START_DELAY,
    JOB_START_COUNT,
    SCHEDD_INTERVAL,
    STATISTICS_WINDOW_QUANTUM,
    PERIODIC_EXPR_TIMESLICE,
    SCHEDD_QUERY_WORKERS,
    HISTORY_HELPER_MAX_CONCURRENCY,
    MAX_CONCURRENT_UPLOADS,
    MAX_CONCURRENT_UPLOADS_PER_USER,
    SCHEDD_ENABLE_PER_USER_MATCH_LIMITS,
    MAX_CONCURRENT_DOWNLOADS,
    FILE_TRANSFER_DISK_LOAD_THROTTLE,
    UID_DOMAIN,
    SPOOL,
    JOB_QUEUE_LOG,
    SCHEDD_AUDIT_LOG,
    SCHEDD_LOG,
    MASTER_LOG,
    SUBMIT_REQUIREMENT_NAMES,
    ALLOW_WRITE,
    DENY_WRITE,
    DAEMON_LIST,
    FLOCK_TO,
    NEGOTIATOR_INTERVAL,
    PID;

    /** Whether a difference between two schedds is a choice of the site's, and not merely where or who each is. */
    public boolean isComparable() {
        return compareTo(UID_DOMAIN) < 0;
    }
}
