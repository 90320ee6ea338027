package scheddtop.sample.topic;

/** What a process is part of, which decides whether it may be ended. */
public enum RunsIn {
    /** Nothing else depends on it. */
    ITS_OWN,
    /** It is someone's shell at a terminal. */
    LOGIN_SHELL,
    /** It serves others, or is one of the machine's own services. */
    SERVER,
    /** It was started by cron, and may be started again. */
    CRON,
    JOB,
    DAG
}
