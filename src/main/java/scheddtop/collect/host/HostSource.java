package scheddtop.collect.host;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import scheddtop.collect.evidence.EvidenceSource;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.Threads;
import scheddtop.diagnosis.Examination;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.State;

/** Decides when each schedd on this machine is looked at: seldom while it is quiet, and at every poll while it is not. */
public final class HostSource implements EvidenceSource {
    private static final long QUIET_MILLIS = 30_000;
    private static final long SHORTEST_APART_MILLIS = 700;
    private static final long ASKED_MILLIS = 60_000;

    /** Clients come and go quickly, so they are sampled often, for a thirtieth of the time over all the schedds here. */
    private static final long CLIENTS_APART_MILLIS = 200;

    private static final int CLIENTS_REST_FACTOR = 30;

    /** The first sample reads every process, which on a large machine must not put off the second for a minute. */
    private static final long LONGEST_REST_MILLIS = 5_000;

    /** After a question they are sampled at the full pace, whatever that costs, until that is conclusive or for this long. */
    private static final long ANSWER_MILLIS = 5_000;

    private static final long HURRIED_APART_MILLIS = 15;

    /** Long polls must not end the sampling, and a monitor that has stopped observing must. */
    private static final long LOAD_OUTLASTS_MILLIS = 120_000;

    private final LivePool pool;
    private final Executor monitorThread;
    private final ScheduledExecutorService thread = new ScheduledThreadPoolExecutor(
            1, work -> Threads.daemon("host", work), new ThreadPoolExecutor.DiscardPolicy());
    private final Proc proc = new Proc(Path.of("/proc"));
    private final ProcessTable processes = new ProcessTable(proc);
    private final Storage storage = new Storage();
    private final Map<DaemonId, Watched> schedds = new HashMap<>();

    /** Those whose clients are being sampled. This belongs to the thread that reads /proc. */
    private final Set<Watched> sampled = new HashSet<>();

    private Consumer<Sample> receiver = sample -> {};

    /** The volatile fields are shared with the thread that reads /proc, and the others are the monitor's. */
    private static final class Watched {
        private final HostWatch watch;

        private volatile long loadedUntil;
        private volatile long hurryUntil;
        private volatile boolean remote;
        private boolean looking;
        private boolean wasSilent;
        private long lookedAt;
        private long askedAt;

        Watched(HostWatch watch) {
            this.watch = watch;
        }
    }

    public HostSource(LivePool pool, Executor monitorThread) {
        this.pool = pool;
        this.monitorThread = monitorThread;
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void ask(DaemonId daemon) {
        Watched schedd = watched(daemon);
        schedd.askedAt = pool.now();
        schedd.hurryUntil = 0;
        schedd.lookedAt = 0;
    }

    @Override
    public void observe(Examination examination) {
        Daemon daemon = examination.daemon();
        Watched schedd = daemon.isSchedd() ? watched(daemon.id()) : null;
        if (schedd == null || schedd.remote) {
            return;
        }
        long now = pool.now();
        boolean asked = now - schedd.askedAt <= ASKED_MILLIS;
        boolean silent = daemon.state() == State.UNRESPONSIVE || daemon.state() == State.BUSY;
        boolean loaded = isLoaded(examination, now) || (asked && daemon.hasOnlyALateAnswer(now));
        boolean active = asked || silent || loaded || daemon.inInterval(Interval::duty) >= 0.2;
        schedd.loadedUntil = loaded ? now + LOAD_OUTLASTS_MILLIS : 0;
        if (asked && loaded && schedd.hurryUntil == 0) {
            schedd.hurryUntil = now + ANSWER_MILLIS;
        }
        if (schedd.looking) {
            return;
        }
        if (now - schedd.lookedAt >= (active ? SHORTEST_APART_MILLIS : QUIET_MILLIS) || (silent && !schedd.wasSilent)) {
            pool.addressOf(daemon.id())
                    .ifPresent(address -> begin(schedd, new HostWatch.Task(daemon, address, silent, loaded, asked)));
        }
        schedd.wasSilent = silent;
    }

    private static boolean isLoaded(Examination examination, long now) {
        return (examination.isBusyWith(
                                Activity.QUERIES,
                                Activity.SUBMITS,
                                Activity.EDITS,
                                Activity.MASS_ACTION,
                                Activity.CONNECTIONS)
                        && !examination.isBusyWithMonitors())
                || Host.of(examination.daemon(), now)
                        .filter(host -> host.workers() + host.helpers() >= 2)
                        .isPresent()
                || examination.daemon().inInterval(interval -> interval.rate("DCCommand_QUERY_SCHEDD_HISTORY")) >= 0.5;
    }

    private void begin(Watched schedd, HostWatch.Task task) {
        schedd.looking = true;
        schedd.lookedAt = pool.now();
        thread.execute(() -> {
            List<Sample> samples = look(schedd, task);
            monitorThread.execute(() -> {
                samples.forEach(receiver);
                schedd.looking = false;
            });
        });
    }

    /** A file of an unforeseen shape costs this look, and must not end the monitor. */
    private List<Sample> look(Watched schedd, HostWatch.Task task) {
        try {
            schedd.remote = !schedd.watch.isLocal(task.address());
            List<Sample> samples = schedd.remote ? List.of() : schedd.watch.look(task);
            if (!schedd.remote && task.loaded() && sampled.add(schedd)) {
                sampleClients(schedd);
            }
            return samples;
        } catch (InterruptedException | RuntimeException e) {
            return List.of();
        }
    }

    private void sampleClients(Watched schedd) {
        long began = pool.now();
        if (began > schedd.loadedUntil) {
            sampled.remove(schedd);
            return;
        }
        if (schedd.watch.sampleClients() && began < schedd.hurryUntil) {
            schedd.hurryUntil = began;
        }
        long earned = Math.min(LONGEST_REST_MILLIS, CLIENTS_REST_FACTOR * (pool.now() - began));
        long rest = began < schedd.hurryUntil
                ? HURRIED_APART_MILLIS
                : Math.max(CLIENTS_APART_MILLIS, sampled.size() * earned);
        var unused = thread.schedule(() -> sampleClients(schedd), rest, TimeUnit.MILLISECONDS);
    }

    /** After a question about a load, the answer is the first look that follows the hurried sampling. */
    @Override
    public boolean isGathering(Daemon daemon) {
        Watched schedd = schedds.get(daemon.id());
        return schedd != null
                && !schedd.remote
                && (schedd.looking
                        || (schedd.loadedUntil > 0
                                && schedd.askedAt > 0
                                && schedd.lookedAt < Math.max(schedd.hurryUntil, 1)));
    }

    private Watched watched(DaemonId daemon) {
        return schedds.computeIfAbsent(
                daemon,
                id -> new Watched(new HostWatch(
                        proc, processes, storage, pool::now, pool.config().get("SCHEDD_AUDIT_LOG"))));
    }

    @Override
    public void close() {
        thread.shutdownNow();
        storage.close();
    }

    @Override
    public void forget(DaemonId daemon) {
        schedds.remove(daemon);
    }
}
