package scheddtop.store.recording;

import java.util.Optional;
import java.util.function.Consumer;
import scheddtop.sample.Sample;

/** Stores samples as they come, from any thread. It never throws: it says what keeps it from recording. */
public interface SampleRecorder extends Consumer<Sample>, AutoCloseable {
    /** Says so if less will be kept than was asked for. */
    default Optional<String> shortfall() {
        return Optional.empty();
    }

    /** Stores a conclusion about the samples so far, which {@link Archive#digests} gives back as it is. */
    void attach(byte[] digest);

    /** Why samples are being lost just now, in a sentence. */
    Optional<String> problem();

    @Override
    void close();
}
