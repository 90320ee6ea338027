package scheddtop.recording;
import scheddtop.sample.Sample;
import java.util.function.Consumer;
import java.util.Optional;

/** Stores samples as they come, from any thread. It never throws: it says what keeps it from recording. */
public interface SampleRecorder extends Consumer<Sample>, AutoCloseable {
    /** Why samples are being lost just now, in a sentence. */
    Optional<String> problem();

    @Override
    void close();
}
