package scheddtop.collect.pool;

import static java.lang.Double.NaN;

import scheddtop.collect.cedar.QueryException;

/** When one daemon is next due, given how its polls have gone. */
final class Schedule {
    private static final long LONGEST_AFTER_REFUSAL_MILLIS = 300_000;

    /** A ticket or a token that has been renewed should be in use within a minute. */
    private static final long LONGEST_WITHOUT_CREDENTIAL_MILLIS = 45_000;

    private static final long LONGEST_AFTER_FAILURE_MILLIS = 30_000;
    /** A daemon that is down is usually restarting, so the first few attempts keep the usual pace. */
    private static final int FAILURES_BEFORE_BACKING_OFF = 20;

    private final PollInterval pollInterval;
    private long firstWaitMillis;
    private long lastDue;
    private long polls;
    private int failures;
    private boolean refused;
    private long longestMillis;
    private long leastIntervalMillis;

    Schedule(PollInterval pollInterval) {
        this.pollInterval = pollInterval;
    }

    long due() {
        return polls == 0 ? 0 : lastDue + interval();
    }

    /** How early it may be polled in order to join a sweep. The first interval, a stretch and a back-off are exact. */
    long earliest() {
        return due() - (polls < 2 || failures > 0 || isStretched() ? 0 : interval() / 4);
    }

    /** The first answer was late. The second will be too, and a report needs both before its time is up. */
    void hurrySecondPoll(long waitedMillis) {
        firstWaitMillis = polls == 0 ? waitedMillis : firstWaitMillis;
    }

    boolean isHurried() {
        return polls == 1 && firstWaitMillis > 0;
    }

    void succeeded(long now, long leastInterval) {
        advance(now);
        failures = 0;
        leastIntervalMillis = leastInterval;
    }

    void failed(long now, QueryException.Problem problem) {
        advance(now);
        failures++;
        refused = problem.isRefusal() || problem == QueryException.Problem.BROKERED;
        longestMillis = refused ? LONGEST_AFTER_REFUSAL_MILLIS : LONGEST_AFTER_FAILURE_MILLIS;
        if (problem.wantsCredential()) {
            longestMillis = LONGEST_WITHOUT_CREDENTIAL_MILLIS;
        }
    }

    /** The daemon has a new address, so its failures say nothing any more. */
    void resetFailures() {
        failures = 0;
    }

    /** The interval in seconds if it is stretched, else NaN. */
    double stretchedSeconds() {
        return isStretched() ? leastIntervalMillis / 1000.0 : NaN;
    }

    private boolean isStretched() {
        return pollInterval.mayStretch()
                && leastIntervalMillis > pollInterval.delay().toMillis();
    }

    /** Keeps to the beat, unless a late answer would leave the daemon less than half an interval of peace. */
    private void advance(long now) {
        long due = due();
        lastDue = due > now || now - due > interval() / 2 ? now : due;
        polls++;
    }

    long interval() {
        long delay = pollInterval.delay().toMillis();
        if (failures > 0) {
            int doublings = Math.min(16, refused ? failures : Math.max(0, failures - FAILURES_BEFORE_BACKING_OFF));
            return Math.max(delay, Math.min(delay << doublings, longestMillis));
        }
        if (polls == 1) {
            return pollInterval.firstMillis(2 * firstWaitMillis);
        }
        return isStretched() ? leastIntervalMillis : delay;
    }
}
