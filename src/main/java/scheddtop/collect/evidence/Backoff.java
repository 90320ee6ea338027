package scheddtop.collect.evidence;

import java.util.concurrent.CompletionException;
import scheddtop.collect.cedar.QueryException;

/** When a request that failed may be tried again. Nothing is given up for good, since a token may be renewed. */
final class Backoff {
    private static final long FIRST_MILLIS = 2_000;
    private static final long LONGEST_MILLIS = 50_000;
    /** A daemon logs each refusal, and will not change its mind until someone edits its configuration. */
    private static final long REFUSED_MILLIS = 600_000;

    private long rest = FIRST_MILLIS;
    private long until;

    boolean allows(long now) {
        return now >= until;
    }

    void failed(Throwable failure, long now) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        boolean refused = cause instanceof QueryException query && query.problem() == QueryException.Problem.FORBIDDEN;
        until = now + (refused ? REFUSED_MILLIS : rest);
        rest = Math.min(2 * rest, LONGEST_MILLIS);
    }

    /** After an answer or a reconfig, earlier failures say nothing. */
    void reset() {
        rest = FIRST_MILLIS;
        until = 0;
    }
}
