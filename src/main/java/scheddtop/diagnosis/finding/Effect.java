package scheddtop.diagnosis.finding;

/** What a trouble does. One trouble explains another that is a symptom of one of its effects. */
public enum Effect {
    /** Every call takes longer, whoever makes it. */
    SLOWS_CALLS,
    /** The daemon has no idle time. */
    SATURATES,
    /** One call keeps all the others waiting. */
    STALLS,
    STOPS_ANSWERS,
    RESTARTS,
    /** The daemon gets no slots. */
    STOPS_MATCHES,
    STOPS_STARTS,
    /** Slots are claimed, and their jobs start late. */
    DELAYS_STARTS,
    REFUSES_SUBMITS,
    /** Whatever is sent to it now will be turned away or stranded. */
    TAKES_NO_WORK,
    FAILS_RUNS,
    HOLDS_JOBS,
    FILLS_DISK
}
