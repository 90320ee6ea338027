package scheddtop.collect.evidence;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Examination;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.Topic;

/** Asks a schedd about its queue, once each time that a person asks why, and never otherwise. */
public final class QueueSource implements EvidenceSource {
    /** Asking again sooner than this gets the same answer. */
    private static final long REPEAT_MILLIS = 5_000;

    private final Requests requests;
    private final Map<DaemonId, Examination> latest = new HashMap<>();
    private final Set<DaemonId> waitingForPoll = new HashSet<>();
    private final Set<DaemonId> underWay = new HashSet<>();
    private final Map<DaemonId, Long> finishedAt = new HashMap<>();
    private Consumer<Sample> receiver = sample -> {};

    public QueueSource(Requests requests) {
        this.requests = requests;
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void ask(DaemonId daemon) {
        long now = requests.pool().now();
        if (!underWay.contains(daemon)
                && now - finishedAt.getOrDefault(daemon, 0L) >= REPEAT_MILLIS
                && waitingForPoll.add(daemon)) {
            receiver.accept(Sample.Evidence.of(now, daemon, Topic.QUESTION, Ad.EMPTY, List.of()));
        }
    }

    /** What to ask depends on the trouble, so a question waits until there is a verdict to go on. */
    @Override
    public void observe(Examination examination) {
        Daemon daemon = examination.daemon();
        DaemonId id = daemon.id();
        if (underWay.contains(id) || waitingForPoll.contains(id)) {
            latest.put(id, examination);
        }
        boolean judged = daemon.polls() >= 2
                && examination.explanation().map(why -> why.isSettled(daemon)).orElse(true);
        if ((judged || daemon.failure() != null) && daemon.state() != State.BUSY && waitingForPoll.remove(id)) {
            underWay.add(id);
            var unused = CompletableFuture.completedFuture(id)
                    .thenComposeAsync(
                            any -> new QueueInquiry(requests, () -> requireNonNull(latest.get(id)), receiver).run(),
                            requests.monitorThread())
                    .thenAccept(outcome -> {
                        underWay.remove(id);
                        latest.remove(id);
                        finishedAt.put(id, requests.pool().now());
                        receiver.accept(
                                Sample.Evidence.of(requests.pool().now(), id, Topic.QUESTION, outcome, List.of()));
                    });
        }
    }

    @Override
    public boolean isGathering(Daemon daemon) {
        return waitingForPoll.contains(daemon.id()) || underWay.contains(daemon.id());
    }

    @Override
    public void forget(DaemonId daemon) {
        waitingForPoll.remove(daemon);
        finishedAt.remove(daemon);
    }
}
