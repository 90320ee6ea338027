package scheddtop.store.recording;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import scheddtop.sample.Sample;

/** Saved samples in order of time. Any number of threads may read it, each with its own iterator. */
public interface Archive {
    long start();

    long end();

    /** What it is, for a title. */
    String name();

    /** What was left out or found damaged, each in a sentence. More may come to light as it is read. */
    List<String> notes();

    /** Whether all that has been read so far was sound. */
    default boolean isWhole() {
        return true;
    }

    /** The samples from some point at or before a time. Of a time that was recorded twice, it gives one pass. */
    Iterator<Sample> from(long time);

    /** Each run of time that was recorded. There are several, which overlap, only where the clock was set back. */
    default List<Archive> passes() {
        return List.of(this);
    }

    /** Gives what the recorder attached between two times, oldest first. */
    default void digests(long from, long to, Consumer<ByteBuffer> each) {}

    /** How much must be decoded to read a stretch of time. */
    long bytesBetween(long from, long to);

    /** The names of the daemons that it is known to hold at its start and its end. */
    default Set<String> daemonNames() {
        Set<String> names = new HashSet<>();
        for (long from : List.of(start(), end())) {
            for (Iterator<Sample> samples = from(from); samples.hasNext(); ) {
                Sample sample = samples.next();
                sample.subject().ifPresent(daemon -> names.add(daemon.name()));
                if (from != end() && sample.time() > from + 600_000) {
                    break;
                }
            }
        }
        return names;
    }
}
