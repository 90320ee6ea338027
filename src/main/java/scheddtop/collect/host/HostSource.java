package scheddtop.collect.host;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.evidence.EvidenceSource;
import scheddtop.collect.evidence.Faults;
import scheddtop.collect.evidence.Requests;
import scheddtop.collect.pool.DaemonAccess;
import scheddtop.collect.pool.Threads;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.BusyShadows;
import scheddtop.sample.topic.ClientKind;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.ResourceUser;
import scheddtop.sample.topic.SpoolUse;
import scheddtop.sample.topic.Topic;

/** Decides when each schedd on this machine is looked at: seldom while it is quiet, and at every poll while it is not. */
public final class HostSource implements EvidenceSource {
    private static final long QUIET_MILLIS = 30_000;
    private static final long SHORTEST_APART_MILLIS = 700;
    private static final long ASKED_MILLIS = 60_000;
    private static final double ACTIVE_DUTY = 0.2;
    /** Long polls must not end the sampling, and a monitor that has stopped observing must. */
    private static final long LOAD_OUTLASTS_MILLIS = 120_000;

    private static final List<Topic<?, ?>> ON_DEMAND =
            List.of(ResourceUser.CPU, ResourceUser.DISK, BusyShadows.TOPIC, SpoolUse.TOPIC);

    private final DaemonAccess pool;
    private final Executor monitorThread;
    private final Faults faults;
    private final Optional<String> localAuditLog;
    private final ScheduledExecutorService thread = new ScheduledThreadPoolExecutor(
            1, work -> Threads.daemon("host", work), new ThreadPoolExecutor.DiscardPolicy());
    private final Proc proc;
    private final Storage storage = new Storage();
    private final ProcessTable processes;
    private final Map<DaemonId, Watched> schedds = new HashMap<>();
    /** The next scan of the clients of each schedd that is being sampled. This belongs to the thread that reads /proc. */
    private final Map<Watched, Future<?>> sampled = new HashMap<>();

    private Consumer<Sample> receiver = sample -> {};

    /** The volatile fields are shared with the thread that reads /proc, and the others are the monitor's. */
    private static final class Watched {
        private final HostWatch watch;
        private final ClientSampling sampling = new ClientSampling();
        private volatile long loadedUntil;
        private volatile @Nullable Address remoteAt;
        private HostWatch.@Nullable Task latest;
        private boolean looking;
        private boolean hurrying;
        private boolean hurried;
        private long scannedAt;
        private long askedAt;
        /** What the last scan had to go on. When that changes, the next is not put off. */
        private List<Object> lookedWith = List.of();

        Watched(HostWatch watch) {
            this.watch = watch;
        }
    }

    /** Takes the root of the process file system, and the audit log that this machine's configuration names. */
    public HostSource(Requests requests, Path procRoot, Optional<String> localAuditLog, Faults faults) {
        this.pool = requests.pool();
        this.monitorThread = requests.monitorThread();
        this.faults = faults;
        this.localAuditLog = localAuditLog;
        this.proc = new Proc(procRoot);
        this.processes = new ProcessTable(proc, new Scripts(proc, storage));
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void ask(DaemonId daemon) {
        Watched schedd = watched(daemon);
        schedd.askedAt = pool.now();
        schedd.hurried = false;
        schedd.scannedAt = 0;
    }

    @Override
    public void observe(DaemonUpdate update) {
        Daemon daemon = update.daemon();
        Address address = daemon.isSchedd() ? pool.addressOf(daemon.id()).orElse(null) : null;
        Watched schedd = address == null ? null : watched(daemon.id());
        if (address == null || schedd == null || address.equals(schedd.remoteAt)) {
            return;
        }
        long now = pool.now();
        boolean asked = now - schedd.askedAt <= ASKED_MILLIS;
        boolean silent = daemon.state() == State.UNRESPONSIVE || daemon.state() == State.BUSY;
        boolean loaded = isLoaded(update, now) || (asked && daemon.hasOnlyALateAnswer(now));
        schedd.latest = new HostWatch.Task(daemon, address, update.wants(), silent, loaded, asked);
        schedd.loadedUntil = loaded ? now + LOAD_OUTLASTS_MILLIS : 0;
        boolean active = asked || silent || loaded || daemon.inInterval(Interval::duty) >= ACTIVE_DUTY;
        if (!schedd.looking
                && (now - schedd.scannedAt >= (active ? SHORTEST_APART_MILLIS : QUIET_MILLIS)
                        || !schedd.lookedWith.equals(grounds(schedd.latest)))) {
            scan(schedd);
        }
        if (asked && loaded && !schedd.hurried) {
            schedd.hurried = true;
            schedd.hurrying = true;
            thread.execute(() -> {
                schedd.sampling.hurry(pool.now());
                sampleClients(schedd, daemon.id());
            });
        }
    }

    private static List<Object> grounds(HostWatch.Task task) {
        Daemon daemon = task.daemon();
        return List.of(
                task.silent(),
                task.address(),
                ON_DEMAND.stream().filter(task.wants()::has).toList(),
                Stream.of(CondorSetting.SPOOL, CondorSetting.JOB_QUEUE_LOG, CondorSetting.PID)
                        .filter(setting -> task.wants().settings().contains(setting)
                                && daemon.setting(setting).isPresent())
                        .toList());
    }

    /** Workers and history helpers are a load that no duty cycle shows. */
    private static boolean isLoaded(DaemonUpdate update, long now) {
        return update.wants().has(ClientKind.TOPIC)
                || Host.of(update.daemon(), now)
                        .filter(host -> host.usage().workers() + host.usage().helpers() >= 2)
                        .isPresent();
    }

    private void scan(Watched schedd) {
        HostWatch.Task task = Objects.requireNonNull(schedd.latest);
        DaemonId id = task.daemon().id();
        schedd.looking = true;
        schedd.scannedAt = pool.now();
        schedd.lookedWith = grounds(task);
        thread.execute(() -> {
            List<Evidence<?, ?>> found = scanNow(schedd, task);
            monitorThread.execute(() -> {
                deliver(found, id);
                schedd.looking = false;
                if (schedd.latest != null
                        && schedd.remoteAt == null
                        && !schedd.lookedWith.equals(grounds(schedd.latest))) {
                    scan(schedd);
                }
            });
        });
    }

    private List<Evidence<?, ?>> scanNow(Watched schedd, HostWatch.Task task) {
        try {
            schedd.remoteAt = task.address().isOnThisMachine() ? null : task.address();
            if (schedd.remoteAt != null) {
                return List.of();
            }
            List<Evidence<?, ?>> found = schedd.watch.scan(task);
            if (task.loaded() && !sampled.containsKey(schedd)) {
                sampleClients(schedd, task.daemon().id());
            }
            return found;
        } catch (InterruptedException closed) {
            return List.of();
        } catch (RuntimeException bug) {
            return List.of(faults.of("look at /proc", bug, pool.now()));
        }
    }

    private void deliver(List<Evidence<?, ?>> found, DaemonId daemon) {
        found.forEach(evidence -> receiver.accept(evidence.at(pool.now()).about(daemon)));
    }

    private void sampleClients(Watched schedd, DaemonId daemon) {
        Optional.ofNullable(sampled.remove(schedd)).ifPresent(next -> next.cancel(false));
        long began = pool.now();
        boolean goesOn = began <= schedd.loadedUntil && schedd.remoteAt == null;
        try {
            if (goesOn) {
                schedd.watch.sampleClients();
            }
            if (!goesOn || schedd.sampling.endsHurry(pool.now(), schedd.watch::knowsTheLoops)) {
                monitorThread.execute(() -> endHurry(schedd));
            }
        } catch (RuntimeException bug) {
            Evidence<?, ?> fault = faults.of("look at clients", bug, began);
            monitorThread.execute(() -> {
                deliver(List.of(fault), daemon);
                schedd.hurrying = false;
            });
            return;
        }
        if (goesOn) {
            sampled.put(
                    schedd,
                    thread.schedule(
                            () -> sampleClients(schedd, daemon),
                            schedd.sampling.restAfter(pool.now() - began, sampled.size() + 1),
                            TimeUnit.MILLISECONDS));
        }
    }

    /** The answer to a question about a load is the first scan that follows the hurried sampling. */
    private void endHurry(Watched schedd) {
        if (schedd.hurrying) {
            schedd.hurrying = false;
            schedd.lookedWith = List.of();
            if (!schedd.looking) {
                scan(schedd);
            }
        }
    }

    @Override
    public boolean isGathering(Daemon daemon) {
        Watched schedd = schedds.get(daemon.id());
        return schedd != null && schedd.remoteAt == null && (schedd.looking || schedd.hurrying);
    }

    private Watched watched(DaemonId daemon) {
        return schedds.computeIfAbsent(
                daemon, id -> new Watched(new HostWatch(proc, processes, storage, pool::now, localAuditLog)));
    }

    @Override
    public void close() {
        thread.shutdownNow();
        storage.close();
    }

    @Override
    public void forget(DaemonId daemon) {
        Optional.ofNullable(schedds.remove(daemon)).ifPresent(schedd -> schedd.loadedUntil = 0);
    }
}
