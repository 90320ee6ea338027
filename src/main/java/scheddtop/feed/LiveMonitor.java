package scheddtop.feed;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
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
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.Threads;
import scheddtop.collect.waiting.NegotiationSource;
import scheddtop.collect.waiting.PoolLookup;
import scheddtop.collect.waiting.WaitingFetchers;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.diagnosis.Monitor;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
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
 * reader: the screen draws the latest assessment that was published, and a report asks for one when it is due.
 */
public final class LiveMonitor implements AutoCloseable {
    private static final long IDLE_MILLIS = 60_000;

    /** Samples cost half as much in batches as one by one, which matters where there are many. */
    private static final int MANY_DAEMONS = 20;

    private static final long GATHER_MILLIS = 300;

    private final LivePool pool;
    private final long started;
    private final Faults faults;
    private final List<EvidenceSource> sources;
    private final UserSource users;
    private final NegotiationSource negotiation;
    private final @Nullable SampleRecorder recorder;
    private final boolean forScreen;
    private Criteria criteria;
    private Monitor monitor;
    private final RecentSamples recentSamples = new RecentSamples();
    private final SampleQueue queue = new SampleQueue();
    private final Thread thread = Threads.daemon("monitor", this::run);
    private final AtomicLong taken = new AtomicLong();
    private volatile Assessment published;
    private volatile boolean recalled;

    /** Starts polling. For a screen it also publishes assessments, and keeps the recent samples for saving. */
    public LiveMonitor(LivePool pool, Criteria criteria, @Nullable SampleRecorder recorder, boolean forScreen) {
        this.pool = pool;
        this.started = pool.now();
        Requests requests = new Requests(pool, queue::put);
        this.faults = new Faults(line -> pool.log().note(() -> line));
        List<PoolLookup> lookups = pool.managers().stream()
                .map(manager -> new PoolLookup(manager, pool::now))
                .toList();
        this.users = new UserSource(requests);
        this.negotiation = new NegotiationSource(pool, lookups, queue::put, faults);
        this.sources = List.of(
                new ConfigSource(requests),
                users,
                negotiation,
                new HostSource(requests, Path.of("/proc"), pool.config().get("SCHEDD_AUDIT_LOG"), faults),
                new Planner(
                        requests,
                        Stream.concat(Fetcher.ALL.stream(), WaitingFetchers.of(lookups).stream())
                                .toList(),
                        faults));
        this.recorder = recorder;
        this.forScreen = forScreen;
        this.criteria = criteria;
        this.monitor = new Monitor(criteria);
        this.published = monitor.assess(pool.now());
        sources.forEach(source -> source.start(this::take));
        thread.start();
        pool.start(sample -> queue.put(sample, this::take));
    }

    private void run() {
        FramePacer pacer = new FramePacer();

        try {
            while (true) {
                boolean arrived = queue.runNext(forScreen ? pacer.timeout(pool.now() - started) : IDLE_MILLIS);
                if (forScreen && pacer.isDue(pool.now() - started, arrived, monitor.size())) {
                    published = monitor.assess(pool.now());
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
        taken.incrementAndGet();
        if (sample instanceof Sample.Departure departure) {
            sources.forEach(source -> source.forget(departure.daemon()));
        }
        update.ifPresent(latest -> guide(latest, sample));
    }

    /** A source that fails is told of in a sample of its own, on which it would only fail again. */
    private void guide(DaemonUpdate update, Sample sample) {
        update.faults().forEach((rule, bug) -> faults.log("the rule for " + rule, bug));
        if (sample instanceof Sample.Evidence evidence && evidence.topic().equals(SourceFault.TOPIC.id())) {
            return;
        }
        for (EvidenceSource source : sources) {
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

    Assessment published() {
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
                    pool.startupError().join();
                    Set<String> names = onThread(() -> monitor.assess(started)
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

    /** An assessment of every sample that has been delivered so far. */
    public Assessment assess() {
        return onThread(() -> monitor.assess(pool.now()));
    }

    /** An assessment, and the daemons in it about which evidence is still on its way. */
    public record Progress(Assessment assessment, Set<DaemonId> awaited) {}

    Progress progress() {
        return onThread(() -> {
            Assessment assessment = monitor.assess(pool.now());
            return new Progress(
                    assessment,
                    assessment.daemons().stream()
                            .filter(daemon -> sources.stream().anyMatch(source -> source.isGathering(daemon)))
                            .map(Daemon::id)
                            .collect(Collectors.toSet()));
        });
    }

    /** A person asks why, which is the only thing that has a schedd's queue or memory read. */
    public void ask(DaemonId daemon) {
        queue.put(() -> sources.forEach(source -> source.ask(daemon)));
    }

    /** Makes the questions to come about one job, cluster or DAG of a schedd. */
    public void narrowTo(AskedJobs.Question jobs, DaemonId daemon) {
        queue.put(() -> take(AskedJobs.TOPIC.withSummary(pool.now(), jobs).about(daemon)));
    }

    /** Has the user records read even of schedds that have no jobs. */
    public void readEveryUserRecord() {
        users.askEvenIfEmpty();
    }

    /** Whether the first count of the slots and the first look at the negotiators have come in, or been given up on. */
    boolean hasSurveyed() {
        return pool.hasSurveyed() && negotiation.hasLooked();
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
        return pool.startupError().getNow(Optional.empty());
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
        return Stream.concat(recordingFailure().stream(), pool.overflow().stream())
                .toList();
    }

    @Override
    public void close() {
        pool.close();
        sources.forEach(SampleSource::close);
        // An interrupt in the middle of a write would close the file under it.
        if (recorder != null) {
            recorder.close();
        }
        thread.interrupt();
    }
}
