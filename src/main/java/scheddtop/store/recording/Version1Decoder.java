package scheddtop.store.recording;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotCensus;
import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.sample.SlotCensus.Claims;
import scheddtop.sample.SlotCensus.Free;
import scheddtop.sample.Source;
import scheddtop.sample.State;

/** Reads the positional frames of format version 1, which share one set of tables in each segment. */
final class Version1Decoder {
    private static final byte READING = 2;
    private static final byte FAILURE = 3;
    private static final byte LISTING = 4;
    private static final byte COLLECTOR_LOST = 5;
    private static final byte SLOTS = 6;

    private final PayloadReader in = new PayloadReader();

    /** The sample in a frame; null for a kind that is not known. */
    @Nullable
    Sample decode(Frames.Frame frame) {
        in.begin(frame.payload());
        long time = frame.time();
        return switch (frame.kind()) {
            case READING -> reading(time);
            case FAILURE ->
                new Sample.Failure(
                        time, id(), StoredSample.named(State.values(), in.string()), time - in.signed(), in.string());
            case LISTING -> listing(time);
            case COLLECTOR_LOST -> new Sample.CollectorLost(time, in.string(), in.string());
            case SLOTS -> new Sample.Slots(time, in.string(), census());
            default -> null;
        };
    }

    private Sample reading(long time) {
        DaemonId daemon = id();
        Source source = StoredSample.named(Source.values(), in.string());
        Poll poll = new Poll(in.real(), in.string(), in.real(), in.real(), in.real());
        return new Sample.Reading(time, daemon, source, in.ad(daemon), ads(daemon), poll);
    }

    private Sample listing(long time) {
        String pool = in.string();
        double clock = in.real();
        Map<DaemonId, Ad> copies = new LinkedHashMap<>();
        for (int left = in.length(); left > 0; left--) {
            DaemonId daemon = id();
            copies.put(daemon, in.ad(List.of(pool, daemon)));
        }
        return new Sample.Listing(time, pool, clock, copies, ads(pool));
    }

    private SlotCensus census() {
        Map<String, Claims> claims = new TreeMap<>();
        for (int left = in.length(); left > 0; left--) {
            claims.put(
                    in.string(),
                    new Claims(in.count(), in.count(), 0, in.counts(SlotCensus.IDLE_CLASSES.size()), in.count()));
        }
        Capacity all = in.count() == 0 ? null : capacity();
        return new SlotCensus(
                claims,
                all,
                all == null ? 0 : all.free().stream().mapToLong(Free::cores).sum());
    }

    private Capacity capacity() {
        return new Capacity(
                in.count(),
                in.count(),
                in.count(),
                in.count(),
                in.count(),
                in.counts(Capacity.FILL_CLASSES.size()),
                in.count(),
                in.count(),
                in.count(),
                in.count(),
                Stream.generate(() -> new Free(in.count(), in.count(), in.count(), in.count()))
                        .limit(Capacity.SIZE_CLASSES.size())
                        .toList());
    }

    private DaemonId id() {
        return new DaemonId(StoredSample.named(DaemonType.values(), in.string()), in.string(), in.string());
    }

    private List<Ad> ads(Object owner) {
        return IntStream.range(0, in.length())
                .mapToObj(i -> in.ad(List.of(owner, i)))
                .toList();
    }
}
