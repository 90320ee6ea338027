package scheddtop.collect.cedar;

import java.io.IOException;

/** One request that a daemon answers with ads: its number, its body, and the form of its reply. */
public sealed interface Command
        permits Query, ConfigQuery, UserQuery, JobQuery, HistoryQuery, TimedFilter, LimitsQuery {
    int number();

    /** Whether the daemon serves it only to a client that has authenticated. */
    default boolean needsAuthentication() {
        return false;
    }

    default Allowance allowance() {
        return Allowance.KEPT;
    }

    void write(Outgoing body);

    void read(Reply reply) throws IOException;
}
