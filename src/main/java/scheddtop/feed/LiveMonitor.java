package scheddtop.feed;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.pool.LivePool;
import scheddtop.pool.Threads;
import scheddtop.recording.RecentSamples;
import scheddtop.recording.Recorder;
import scheddtop.sample.Sample;
import scheddtop.sample.SampleSource;
import scheddtop.stats.Metric;

/**
 * The thread that takes the samples of a running pool, records them, and owns the {@link Monitor}. It waits for no
 * reader: the screen draws the latest assessment that was published, and a report asks for one when it is due.
 */
public final class LiveMonitor implements AutoCloseable {
    private static final long IDLE_MILLIS = 60_000;

    private final LivePool pool;
    private final List<SampleSource> sources;
    private final @Nullable Recorder recorder;
    private final boolean forScreen;
    private final Monitor monitor;
    private final RecentSamples recentSamples = new RecentSamples();
    private final SampleQueue queue = new SampleQueue();
    private final Thread thread = Threads.daemon("monitor", this::run);
    private final AtomicLong taken = new AtomicLong();
    private volatile Assessment published;

    /** Starts polling. For a screen it also publishes assessments, and keeps the recent samples for saving. */
    public LiveMonitor(LivePool pool, Criteria criteria, @Nullable Recorder recorder, boolean forScreen) {
        this.pool = pool;
        this.sources = List.of(pool);
        this.recorder = recorder;
        this.forScreen = forScreen;
        this.monitor = new Monitor(criteria);
        this.published = monitor.assess(pool.now());
        thread.start();
        sources.forEach(source -> source.start(sample -> queue.put(sample, this::take)));
    }

    private void run() {
        FramePacer pacer = new FramePacer();
        long started = pool.now();
        try {
            while (true) {
                boolean arrived = queue.runNext(forScreen ? pacer.timeout(pool.now() - started) : IDLE_MILLIS);
                if (forScreen && pacer.isDue(pool.now() - started, arrived, monitor.size())) {
                    published = monitor.assess(pool.now());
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
        monitor.accept(sample);
        taken.incrementAndGet();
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

    /** An assessment of every sample that has been delivered so far. */
    public Assessment assess() {
        return onThread(() -> monitor.assess(pool.now()));
    }

    /** How many daemons are known, shown or not. */
    int size() {
        return onThread(monitor::size);
    }

    void chart(Metric metric) {
        queue.put(() -> monitor.chart(metric));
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

    /** Why recording has stopped, if it has. */
    public Optional<String> recordingFailure() {
        return recorder == null || !recorder.failure().isDone()
                ? Optional.empty()
                : Optional.of(recorder.failure().join());
    }

    @Override
    public void close() {
        sources.forEach(SampleSource::close);
        // An interrupt in the middle of a write would close the file under it.
        if (recorder != null) {
            recorder.close();
        }
        thread.interrupt();
    }
}
