package scheddtop.feed;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.collect.evidence.ConfigSource;
import scheddtop.collect.evidence.EvidenceSource;
import scheddtop.collect.evidence.Faults;
import scheddtop.collect.evidence.Fetcher;
import scheddtop.collect.evidence.Planner;
import scheddtop.collect.evidence.Requests;
import scheddtop.collect.evidence.UserSource;
import scheddtop.collect.host.HostSource;
import scheddtop.collect.logs.LogSource;
import scheddtop.collect.pool.CentralManager;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.Threads;
import scheddtop.collect.waiting.NegotiationSource;
import scheddtop.collect.waiting.PoolLookup;
import scheddtop.collect.waiting.WaitingFetchers;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.diagnosis.Monitor;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.period.Digester;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.SampleSource;
import scheddtop.sample.Selection;
import scheddtop.sample.topic.AskedJobs;
import scheddtop.sample.topic.SourceFault;
import scheddtop.store.recording.RecentSamples;
import scheddtop.store.recording.RecordingDirectory;
import scheddtop.store.recording.SampleRecorder;

/**
 * The thread that takes the samples of a running pool, records them, and owns the {@link Monitor}. It waits for no
 * reader: the screen draws the latest status that was published, and a report asks for one when it is due.
 */
public final class LiveMonitor implements AutoCloseable {
    private static final long IDLE_MILLIS = 60_000;

    /** Samples cost half as much in batches as one by one, which matters where there are many. */
    private static final int MANY_DAEMONS = 20;

    private static final long GATHER_MILLIS = 300;

    private final Faults faults;
    private final CompletableFuture<Optional<String>> startupError;
    private final @Nullable SampleRecorder recorder;
    private final boolean forScreen;
    private Criteria criteria;
    private Monitor monitor;
    private volatile LivePool pool;
    private volatile long started;
    private volatile Sources sources;
    private @Nullable Digester digester;
    private boolean closed;
    private final RecentSamples recentSamples = new RecentSamples();
    private final SampleQueue queue = new SampleQueue();
    private final Thread thread = Threads.daemon("monitor", this::run);
    private final Map<DaemonId, Integer> livePolls = new ConcurrentHashMap<>();
    private final AtomicLong taken = new AtomicLong();
    private volatile PoolStatus published;
    private volatile boolean recalled;

    /** Starts polling. For a screen it also publishes statuses, and keeps the recent samples for saving. */
    public LiveMonitor(LivePool pool, Criteria criteria, @Nullable SampleRecorder recorder, boolean forScreen) {
        this(pool, criteria, recorder, forScreen, Optional.empty());
    }

    /** The same, starting from the last minutes of a recorder's directory if that is current and of the same pools. */
    public LiveMonitor(
            LivePool pool,
            Criteria criteria,
            @Nullable SampleRecorder recorder,
            boolean forScreen,
            Optional<RecordingDirectory> recent) {
        this.pool = pool;
        this.started = pool.now();
        this.startupError = pool.startupError();
        this.faults = new Faults(line -> pool.log().note(() -> line));
        this.sources = sourcesOf(pool);
        this.recorder = recorder;
        this.forScreen = forScreen;
        this.criteria = criteria;
        this.monitor = new Monitor(criteria);
        this.published = monitor.poolStatus(pool.now());
        recent.ifPresent(directory -> queue.put(() -> startFrom(directory)));
        start();
        thread.start();
    }

    /** Runs before any live sample is taken, while the first polls are under way. */
    private void startFrom(RecordingDirectory directory) {
        Set<String> pools = pool.managers().stream().map(CentralManager::name).collect(Collectors.toSet());
        LastMinutes.read(directory, pools, new Selection(criteria.names()::accepts), started)
                .forEach(monitor::accept);
        if (monitor.size() > 0) {
            var unused = startupError.thenRunAsync(this::dropUnpolled, queue::put);
        }
    }

    /** A daemon that was well in the recording, and that the collector does not list now, cannot be confirmed. */
    private void dropUnpolled() {
        monitor.poolStatus(pool.now())
                .all()
                .filter(daemon ->
                        daemon.failure() == null && pool.addressOf(daemon.id()).isEmpty())
                .toList()
                .forEach(daemon -> take(new Sample.Departure(pool.now(), daemon.id())));
    }

    long started() {
        return started;
    }

    /** How many polls of a daemon have ended in this run, in an answer or not. */
    int livePolls(DaemonId daemon) {
        return livePolls.getOrDefault(daemon, 0);
    }

    /** The sources of evidence on one pool, with those by name that a command has more to do with. */
    private record Sources(List<EvidenceSource> all, UserSource users, NegotiationSource negotiation) {}

    private Sources sourcesOf(LivePool polled) {
        Requests requests = new Requests(polled, queue::put);
        List<PoolLookup> lookups = polled.managers().stream()
                .map(manager -> new PoolLookup(manager, polled::now))
                .toList();
        UserSource users = new UserSource(requests);
        NegotiationSource negotiation = new NegotiationSource(polled, lookups, queue::put, faults);
        return new Sources(
                List.of(
                        new ConfigSource(requests),
                        users,
                        negotiation,
                        new HostSource(
                                requests, Path.of("/proc"), polled.config().get("SCHEDD_AUDIT_LOG"), faults),
                        new LogSource(requests, polled.config(), faults),
                        new Planner(
                                requests,
                                Stream.concat(Fetcher.ALL.stream(), WaitingFetchers.of(lookups).stream())
                                        .toList(),
                                faults)),
                users,
                negotiation);
    }

    private void start() {
        LivePool polled = pool;
        Consumer<Sample> intake = sample -> {
            if (polled.equals(pool)) {
                take(sample);
            }
        };
        digester = recorder == null ? null : new Digester(criteria, recorder::attach);
        sources.all().forEach(source -> source.start(intake));
        polled.start(sample -> queue.put(sample, intake));
    }

    /** Starts polling anew. A step forward is just a gap, but history cannot hold the same time twice. */
    private synchronized void followClock() {
        if (closed) {
            return;
        }
        long wrong = pool.now();
        stop();
        pool = pool.onCorrectedClock();
        started = pool.now();
        sources = sourcesOf(pool);
        if (pool.now() < wrong) {
            monitor = new Monitor(criteria);
        }
        start();
    }

    private void stop() {
        pool.close();
        sources.all().forEach(SampleSource::close);
    }

    private void run() {
        FramePacer pacer = new FramePacer();
        long began = System.nanoTime();
        LongSupplier elapsed = () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
        try {
            while (true) {
                if (pool.isClockOff()) {
                    followClock();
                }
                boolean arrived = queue.runNext(forScreen ? pacer.timeout(elapsed.getAsLong()) : IDLE_MILLIS);
                if (forScreen && pacer.isDue(elapsed.getAsLong(), arrived, monitor.size())) {
                    published = monitor.poolStatus(pool.now());
                }
                if (arrived && monitor.size() >= MANY_DAEMONS) {
                    queue.gather(GATHER_MILLIS);
                }
            }
        } catch (InterruptedException closed) {
            // Whatever is still queued came after the last report or frame.
        }
    }

    private void take(Sample sample) {
        if (recorder != null) {
            recorder.accept(sample);
        }
        if (forScreen) {
            recentSamples.accept(sample);
        }
        Optional<DaemonUpdate> update = monitor.accept(sample);
        if (digester != null && update.isPresent()) {
            digester.add(update.get().daemon(), sample, monitor);
        }
        sample.subject().ifPresent(daemon -> livePolls.merge(daemon, 1, Integer::sum));
        taken.incrementAndGet();
        if (sample instanceof Sample.Departure departure) {
            sources.all().forEach(source -> source.forget(departure.daemon()));
            livePolls.remove(departure.daemon());
        }
        update.ifPresent(latest -> guide(latest, sample));
    }

    /** A source that fails is told of in a sample of its own, on which it would only fail again. */
    private void guide(DaemonUpdate update, Sample sample) {
        update.faults().forEach((rule, bug) -> faults.log("the rule for " + rule, bug));
        if (sample instanceof Sample.Evidence evidence && evidence.topic().equals(SourceFault.TOPIC.id())) {
            return;
        }
        for (EvidenceSource source : sources.all()) {
            try {
                source.observe(update);
            } catch (RuntimeException bug) {
                take(faults.of(source.getClass().getSimpleName(), bug, pool.now())
                        .about(update.daemon().id()));
            }
        }
    }

    public LivePool pool() {
        return pool;
    }

    PoolStatus published() {
        return published;
    }

    /** How many samples have been taken. */
    long taken() {
        return taken.get();
    }

    /**
     * Reads the last day of a directory in the background, and then carries on as if it had been watching all along.
     * A directory that cannot be read changes nothing.
     */
    public void recall(RecordingDirectory directory) {
        Threads.daemon("recall", () -> {
                    startupError.join();
                    Set<String> names = onThread(() -> monitor.poolStatus(started)
                            .all()
                            .map(daemon -> daemon.id().name())
                            .collect(Collectors.toSet()));
                    LastDay.read(directory, started, new Selection(names::contains), onThread(() -> criteria))
                            .ifPresent(past -> queue.put(() -> continueFrom(past)));
                })
                .start();
    }

    private void continueFrom(Monitor past) {
        criteria.charted().forEach(past::chart);
        recentSamples.replay(past::accept);
        monitor = past;
        recalled = true;
    }

    boolean hasRecalled() {
        return recalled;
    }

    /** A status of every sample that has been delivered so far. */
    public PoolStatus poolStatus() {
        return onThread(() -> monitor.poolStatus(pool.now()));
    }

    /** A status, and the daemons in it about which evidence is still on its way. */
    public record Progress(PoolStatus poolStatus, Set<DaemonId> awaited) {}

    Progress progress() {
        return onThread(() -> {
            PoolStatus poolStatus = monitor.poolStatus(pool.now());
            return new Progress(
                    poolStatus,
                    poolStatus.daemons().stream()
                            .filter(daemon -> sources.all().stream().anyMatch(source -> source.isGathering(daemon)))
                            .map(Daemon::id)
                            .collect(Collectors.toSet()));
        });
    }

    /** A person asks why, which is the only thing that has a schedd's queue or memory read. */
    public void ask(DaemonId daemon) {
        queue.put(() -> sources.all().forEach(source -> source.ask(daemon)));
    }

    /** Makes the questions to come about one job, cluster or DAG of a schedd. */
    public void narrowTo(AskedJobs.Question jobs, DaemonId daemon) {
        queue.put(() -> take(AskedJobs.TOPIC.withSummary(pool.now(), jobs).about(daemon)));
    }

    /** Has the user records read even of schedds that have no jobs. */
    public void readEveryUserRecord() {
        sources.users().askEvenIfEmpty();
    }

    /** Whether the first count of the slots and the first survey of the negotiators have come in, or been given up on. */
    boolean hasSurveyed() {
        return pool.hasSurveyed() && sources.negotiation().hasSurveyed();
    }

    /** How many daemons are known, shown or not. */
    int size() {
        return onThread(monitor::size);
    }

    void chart(Metric metric) {
        queue.put(() -> {
            criteria = criteria.charting(metric);
            monitor.chart(metric);
        });
    }

    byte[] recentRecording() {
        return onThread(recentSamples::toRecording);
    }

    private <T> T onThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, queue::put).join();
    }

    /** Why there is nothing to watch, once that is certain. */
    public Optional<String> startupError() {
        return startupError.getNow(Optional.empty());
    }

    boolean isRecording() {
        return recorder != null && recordingFailure().isEmpty();
    }

    /** Why samples are not being recorded, if they should be. */
    public Optional<String> recordingFailure() {
        return recorder == null ? Optional.empty() : recorder.problem();
    }

    /** What is not being recorded or watched as was asked, in a sentence each. */
    public List<String> problems() {
        return Stream.of(
                        recordingFailure(),
                        Optional.ofNullable(recorder).flatMap(SampleRecorder::shortfall),
                        pool.overflow(),
                        pool.awaitedCollector())
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
        // An interrupt in the middle of a write would close the file under it.
        if (recorder != null) {
            recorder.close();
        }
        thread.interrupt();
    }
}
