package scheddtop.feed;

import static java.lang.Double.isNaN;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.sample.DaemonId;
import scheddtop.stats.Daemon;

/** A running pool, for reports: an assessment each time that every daemon has been heard from, or given up on. */
public final class ReportScheduler {
    private static final long TICK_MILLIS = 20;
    /** Long enough for a poll that hangs to be reported as such. */
    private static final long LONGEST_GRACE_MILLIS = 2_400;

    private final SampleQueue queue;
    private final Monitor monitor;
    private Map<DaemonId, Long> pollsReported = Map.of();
    private long due;

    public ReportScheduler(SampleQueue queue, Criteria criteria) {
        this.queue = queue;
        this.monitor = new Monitor(criteria);
        this.due = queue.pool().now() + delay();
    }

    /** Waits for two samples of each daemon, but no longer than a limit. Check the inbox's obstacle afterwards. */
    public Assessment first(Optional<Duration> limit) throws InterruptedException {
        long deadline = limit.map(wait -> queue.pool().now() + wait.toMillis()).orElse(Long.MAX_VALUE);
        return await(deadline, daemon -> daemon.polls() >= 2 || isHopeless(daemon));
    }

    /** Waits for one more sample of each. One that is late holds the others up by a moment, once. */
    public Assessment next() throws InterruptedException {
        return await(
                due + Math.min(LONGEST_GRACE_MILLIS, delay() / 2),
                daemon -> daemon.failure() != null
                        || daemon.polls() > pollsReported.getOrDefault(daemon.id(), 0L)
                        || !isNaN(daemon.poll().stretchedSeconds()));
    }

    private Assessment await(long deadline, Predicate<Daemon> heard) throws InterruptedException {
        for (boolean judged = false; ; Thread.sleep(TICK_MILLIS)) {
            boolean listed = queue.pool().startupError().isDone();
            long now = queue.pool().now();
            if (!queue.drain(monitor::accept) && judged && now < due) {
                continue;
            }
            judged = listed;
            Assessment assessment = monitor.assess(queue.pool().now());
            List<Daemon> daemons = Stream.concat(assessment.daemons().stream(), assessment.ruledOut().stream())
                    .toList();
            boolean anyNew =
                    daemons.stream().anyMatch(daemon -> daemon.polls() > pollsReported.getOrDefault(daemon.id(), 0L));
            boolean complete = listed
                    && monitor.size() >= queue.pool().polled()
                    && daemons.stream().allMatch(heard)
                    && (now >= due || (anyNew && now >= due - delay() / 2));
            if (complete || now >= deadline || queue.startupError().isPresent()) {
                due = (complete ? now : Math.max(due, now - delay() / 2)) + delay();
                pollsReported = daemons.stream().collect(Collectors.toMap(Daemon::id, Daemon::polls));
                return assessment;
            }
        }
    }

    /** A daemon that was slow to give its first answer gets twice as long for its second, which explains it. */
    private boolean isHopeless(Daemon daemon) {
        return daemon.failure() != null
                && !(daemon.replySeconds(queue.pool().now()) < 2 * daemon.poll().replySeconds());
    }

    private long delay() {
        return queue.pool().delay().toMillis();
    }
}
