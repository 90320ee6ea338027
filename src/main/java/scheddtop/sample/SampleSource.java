package scheddtop.sample;

import java.util.function.Consumer;

/** Something that gives samples as time passes, such as a pool that is being polled. */
public interface SampleSource extends AutoCloseable {
    /** Starts delivering samples. They may come from any thread, but those of one daemon and kind come in order. */
    void start(Consumer<Sample> receiver);

    @Override
    void close();
}
