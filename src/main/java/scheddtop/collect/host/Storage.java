package scheddtop.collect.host;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import scheddtop.collect.pool.Threads;

/** Work on files that may lie on a dead mount. It has a thread of its own, and is given up on if that hangs. */
final class Storage {
    private static final long WAIT_MILLIS = 500;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> Threads.daemon("storage", work));
    private Future<?> last = CompletableFuture.completedFuture(null);

    /** Nothing if it takes too long, or while earlier work still hangs. */
    <T> Optional<T> attempt(Callable<T> work) {
        if (!last.isDone()) {
            return Optional.empty();
        }
        Future<T> result = thread.submit(work);
        last = result;
        try {
            return Optional.of(result.get(WAIT_MILLIS, TimeUnit.MILLISECONDS));
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    void close() {
        thread.shutdownNow();
    }
}
