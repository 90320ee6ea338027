package scheddtop.feed;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import scheddtop.collect.pool.Threads;
import scheddtop.sample.Sample;

/** Reads samples a batch ahead on another thread, so that decoding them and judging them each have a core. */
final class ReadAhead implements Iterator<Sample> {
    private static final int BATCH = 100;
    private static final Executor READERS = Executors.newCachedThreadPool(work -> Threads.daemon("read", work));

    private final Iterator<Sample> source;
    private Iterator<Sample> batch = Collections.emptyIterator();
    private CompletableFuture<List<Sample>> coming;

    ReadAhead(Iterator<Sample> source) {
        this.source = source;
        this.coming = readBatch();
    }

    private CompletableFuture<List<Sample>> readBatch() {
        return CompletableFuture.supplyAsync(
                () -> {
                    List<Sample> samples = new ArrayList<>();
                    while (samples.size() < BATCH && source.hasNext()) {
                        samples.add(source.next());
                    }
                    return samples;
                },
                READERS);
    }

    @Override
    public boolean hasNext() {
        if (!batch.hasNext() && !coming.join().isEmpty()) {
            batch = coming.join().iterator();
            coming = readBatch();
        }
        return batch.hasNext();
    }

    @Override
    public Sample next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return batch.next();
    }
}
