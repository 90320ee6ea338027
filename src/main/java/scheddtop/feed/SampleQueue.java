package scheddtop.feed;

import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.pool.LivePool;
import scheddtop.recording.Recorder;
import scheddtop.sample.Sample;

/** Samples on their way from the polling threads to the one thread that owns the monitor. */
public final class SampleQueue implements AutoCloseable {
    /** While output is stalled nothing is drained, and polling must then wait rather than fill the heap. */
    private static final int CAPACITY = 5_000;

    private final LivePool pool;
    private final @Nullable Recorder recorder;
    private final BlockingQueue<Sample> arrived = new LinkedBlockingQueue<>(CAPACITY);

    /** Starts polling. Samples are recorded in the very order in which the monitor gets them. */
    public SampleQueue(LivePool pool, @Nullable Recorder recorder) {
        this.pool = pool;
        this.recorder = recorder;
        pool.start(this::put);
    }

    private synchronized void put(Sample sample) {
        if (recorder != null) {
            recorder.accept(sample);
        }
        try {
            arrived.put(sample);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    public LivePool pool() {
        return pool;
    }

    /** Passes on all that has arrived; true if there was anything. */
    public boolean drain(Consumer<Sample> each) {
        return drain(each, Long.MAX_VALUE);
    }

    /** The same, but leaves the rest for later once so many nanoseconds have passed. */
    boolean drain(Consumer<Sample> each, long nanos) {
        long start = System.nanoTime();
        boolean any = false;
        for (Sample sample = arrived.poll();
                sample != null;
                sample = System.nanoTime() - start < nanos ? arrived.poll() : null) {
            each.accept(sample);
            any = true;
        }
        return any;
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
        pool.close();
        if (recorder != null) {
            recorder.close();
        }
    }
}
