package scheddtop.sample;

import java.time.Duration;
import java.util.function.Consumer;

/** Something that produces samples as time passes. */
public interface SampleSource extends AutoCloseable {
    /** Starts delivering samples. They come from any thread, but those of one daemon come in order. */
    void start(Consumer<Sample> sink);

    /** The present on the clock of the samples. */
    long now();

    Duration delay();

    void setDelay(Duration delay);

    /** Says whether anyone wants all the slots counted, which is costly in a large pool. */
    void countAllSlots(boolean wanted);

    @Override
    void close();
}
