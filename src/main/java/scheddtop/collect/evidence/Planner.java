package scheddtop.collect.evidence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import scheddtop.collect.pool.Threads;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.MachineUse;
import scheddtop.sample.topic.Runs;
import scheddtop.sample.topic.Topic;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.sample.topic.WhyRound;

/**
 * Fetches what the rules want of a schedd when a person asks why, the gravest trouble's first, and accounts for what it
 * could not. Each answer is judged before the next request is chosen, since it may make the rules want more.
 */
public final class Planner implements EvidenceSource {
    /** Asking again sooner than this gets the same answer. */
    private static final long REPEAT_MILLIS = 5_000;
    /** Unasked, only the history is read, with the collector's view of its machines, and at most this often. */
    private static final Set<Topic<?, ?>> UNASKED = Set.of(Runs.LEFT_THE_QUEUE, MachineUse.TOPIC);

    private static final long HISTORY_APART_MILLIS = 300_000;

    /** With so many queries left, the waiting jobs can go first and still leave enough for any trouble. */
    private static final int AMPLE_QUERIES = 8;

    private final Requests requests;
    private final Faults faults;
    private final Map<Topic<?, ?>, Fetcher> fetchers = new HashMap<>();
    private final Set<DaemonId> waitingForPoll = new HashSet<>();
    private final Map<DaemonId, Round> underWay = new HashMap<>();
    private final Map<DaemonId, Long> answeredAt = new HashMap<>();
    private final Map<DaemonId, Long> historyReadAt = new HashMap<>();
    private Consumer<Sample> receiver = sample -> {};

    public Planner(Requests requests, List<Fetcher> fetchers, Faults faults) {
        this.requests = requests;
        this.faults = faults;
        fetchers.forEach(fetcher -> this.fetchers.put(fetcher.topic(), fetcher));
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void ask(DaemonId daemon) {
        if (isDue(answeredAt, daemon, REPEAT_MILLIS) && waitingForPoll.add(daemon)) {
            receiver.accept(WhyRound.TOPIC
                    .withSummary(requests.pool().now(), WhyRound.BEGUN)
                    .about(daemon));
        }
    }

    private boolean isDue(Map<DaemonId, Long> last, DaemonId daemon, long apart) {
        Long time = last.get(daemon);
        return time == null || requests.pool().now() - time >= apart;
    }

    @Override
    public void observe(DaemonUpdate update) {
        Daemon daemon = update.daemon();
        Round round = underWay.get(daemon.id());
        if (round != null) {
            round.update(update);
            if (isSettled(update)) {
                round.settled().complete(null);
            }
        } else if (waitingForPoll.contains(daemon.id())) {
            if (hasFigures(daemon)) {
                waitingForPoll.remove(daemon.id());
                answeredAt.put(daemon.id(), Long.MAX_VALUE);
                begin(update, true);
            }
        } else if (update.wants().has(Runs.LEFT_THE_QUEUE)
                && Requests.canAsk(daemon)
                && isDue(historyReadAt, daemon.id(), HISTORY_APART_MILLIS)) {
            historyReadAt.put(daemon.id(), requests.pool().now());
            begin(update, false);
        }
    }

    private static boolean hasFigures(Daemon daemon) {
        return daemon.state() != State.BUSY && (daemon.failure() != null || daemon.polls() >= 2);
    }

    /** What to ask depends on the trouble, so a question waits until the rules have figures that hold still. */
    private static boolean isSettled(DaemonUpdate update) {
        Daemon daemon = update.daemon();
        return hasFigures(daemon)
                && (daemon.failure() != null
                        || update.busy().map(window -> window.isSettled(daemon)).orElse(true));
    }

    private void begin(DaemonUpdate update, boolean asked) {
        DaemonId id = update.daemon().id();
        Round round = new Round(requests.pool(), update);
        underWay.put(id, round);
        Threads.daemon("why", () -> {
                    Map<Topic<?, ?>, Fetcher> left = new HashMap<>(fetchers);
                    List<WhyRound.Skipped> skipped = new ArrayList<>();
                    if (asked && !isSettled(update)) {
                        // Why jobs wait does not depend on the load, and takes a large queue seconds to say.
                        if (round.queriesLeft() >= AMPLE_QUERIES) {
                            skipped.addAll(fetch(round, left, WaitingJobs.TOPIC::equals));
                        }
                        round.settled().join();
                    }
                    skipped.addAll(fetch(round, left, topic -> asked || UNASKED.contains(topic)));
                    requests.monitorThread().execute(() -> {
                        underWay.remove(id);
                        if (asked) {
                            answeredAt.put(id, round.now());
                            historyReadAt.put(id, round.now());
                            receiver.accept(WhyRound.TOPIC
                                    .with(round.now(), round.summary(), skipped)
                                    .about(id));
                        }
                    });
                })
                .start();
    }

    /** Fetches what is wanted and allowed, and strikes it from what is left. Returns what could not be had. */
    private List<WhyRound.Skipped> fetch(Round round, Map<Topic<?, ?>, Fetcher> left, Predicate<Topic<?, ?>> allowed) {
        List<WhyRound.Skipped> skipped = new ArrayList<>();
        DaemonId id = round.daemon().id();
        while (true) {
            Fetcher next = round.latest().wants().topics().stream()
                    .filter(allowed.and(left::containsKey))
                    .findFirst()
                    .map(left::remove)
                    .orElse(null);
            if (next == null) {
                return skipped;
            }
            try {
                deliver(next.work().fetch(round), id);
            } catch (NotFetched e) {
                skipped.add(new WhyRound.Skipped(next.topic().id(), e.reason()));
            } catch (RuntimeException bug) {
                skipped.add(new WhyRound.Skipped(next.topic().id(), WhyRound.Reason.OUR_FAULT));
                deliver(faults.of("query for " + next.topic().id(), bug, round.now()), id);
            }
        }
    }

    /** Returns once the rules have judged it. A recording's times never go back, so it is stamped as it is handed on. */
    private void deliver(Evidence<?, ?> evidence, DaemonId daemon) {
        CompletableFuture.runAsync(
                        () -> receiver.accept(evidence.at(requests.pool().now()).about(daemon)),
                        requests.monitorThread())
                .join();
    }

    @Override
    public boolean isGathering(Daemon daemon) {
        return waitingForPoll.contains(daemon.id()) || underWay.containsKey(daemon.id());
    }

    @Override
    public void forget(DaemonId daemon) {
        Optional.ofNullable(underWay.get(daemon))
                .ifPresent(round -> round.settled().complete(null));
        waitingForPoll.remove(daemon);
        answeredAt.remove(daemon);
        historyReadAt.remove(daemon);
    }
}
