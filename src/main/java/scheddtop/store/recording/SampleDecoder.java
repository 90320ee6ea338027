package scheddtop.store.recording;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.sample.Sample;

/** Turns the frames of one segment, of any format version, back into samples. */
final class SampleDecoder {
    private static final String VERSION_1 = "";

    private final Version1Decoder version1 = new Version1Decoder();
    private final PayloadReader kinds = new PayloadReader();
    private final Map<String, PayloadReader> readers = new HashMap<>();

    /** The kinds whose tables are incomplete, because a frame of theirs made no sense. */
    private final Set<String> spoiled = new HashSet<>();

    /** The sample in a frame; null if it cannot be understood. */
    @Nullable
    Sample decode(Frames.Frame frame) {
        String kind = VERSION_1;
        StoredSample stored;
        try {
            if (frame.kind() != Frames.RECORD) {
                return spoiled.contains(kind) ? null : version1.decode(frame);
            }
            kinds.begin(frame.payload());
            kind = kinds.text();
            if (spoiled.contains(kind)) {
                return null;
            }
            PayloadReader in = readers.computeIfAbsent(kind, name -> new PayloadReader());
            in.begin(kinds.rest());
            stored = StoredSample.read(kind, in);
        } catch (RuntimeException malformed) {
            spoiled.add(kind);
            return null;
        }
        try {
            return SampleFields.restore(frame.time(), stored);
        } catch (IllegalArgumentException unknownName) {
            return null;
        }
    }
}
