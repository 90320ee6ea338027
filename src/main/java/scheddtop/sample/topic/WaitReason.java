package scheddtop.sample.topic;

import java.util.Locale;

/** Why jobs wait. Each job gets the first reason that holds, so that the parts add up. */
public enum WaitReason {
    /** It comes first, because a reason that a later release added reads as the first. */
    UNEXPLAINED(Nature.UNKNOWN),
    DAG_THROTTLE(Nature.NOT_YET_QUEUED),
    FACTORY(Nature.NOT_YET_QUEUED),
    SCHEDD_STOPPING(Nature.BY_DESIGN),
    GRID(Nature.BY_DESIGN),
    ROUTED(Nature.BY_DESIGN),
    PARALLEL(Nature.BY_DESIGN),
    /** The schedd's limits on the jobs that run beside it, DAGs among them. */
    LOCAL(Nature.TROUBLE),
    COOL_DOWN(Nature.BY_DESIGN),
    DEFERRED(Nature.BY_DESIGN),
    DEFERRAL_MISSED(Nature.NEVER),
    UNMET_CLAUSE(Nature.NEVER),
    TOO_LARGE(Nature.NEVER),
    DRAINING(Nature.BY_DESIGN),
    START_REFUSES(Nature.NEVER),
    USER_CAP(Nature.BY_DESIGN),
    CONCURRENCY_LIMIT(Nature.BY_DESIGN),
    CEILING(Nature.BY_DESIGN),
    GROUP_QUOTA(Nature.BY_DESIGN),
    /** The schedd runs as many jobs as it may, or asks for no matches. */
    SCHEDD_LIMIT(Nature.TROUBLE),
    START_DELAYED(Nature.TROUBLE),
    AWAITING_ROUTE(Nature.UNKNOWN),
    NEGOTIATOR_DOWN(Nature.TROUBLE),
    NO_SLOTS(Nature.TROUBLE),
    OUT_OF_TIME(Nature.TROUBLE),
    NEVER_OFFERED(Nature.TROUBLE),
    NOT_YET_CONSIDERED(Nature.BY_DESIGN),
    /** They are being matched, as fast as the schedd asks for matches. */
    PACED(Nature.BY_DESIGN),
    FRAGMENTED(Nature.BY_DESIGN),
    FAIR_SHARE(Nature.BY_DESIGN),
    POOL_FULL(Nature.BY_DESIGN),
    CANNOT_TELL(Nature.UNKNOWN);

    public enum Nature {
        /** Something has yet to submit them, so no count of idle jobs includes them. */
        NOT_YET_QUEUED,
        /** They wait their turn, or for a throttle. */
        BY_DESIGN,
        /** No slot of today's would run them, however long they waited. */
        NEVER,
        TROUBLE,
        UNKNOWN
    }

    private final Nature nature;

    WaitReason(Nature nature) {
        this.nature = nature;
    }

    public Nature nature() {
        return nature;
    }

    /** Its name in JSON and in metrics. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
