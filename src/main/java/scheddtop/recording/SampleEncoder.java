package scheddtop.recording;

import java.util.List;
import scheddtop.classad.Ad;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Sample.CollectorLost;
import scheddtop.sample.Sample.Failure;
import scheddtop.sample.Sample.Listing;
import scheddtop.sample.Sample.Reading;
import scheddtop.sample.Sample.Slots;
import scheddtop.sample.SlotCensus;

/** Turns the samples of one segment into frames. A segment can be read without any other. */
final class SampleEncoder {
    private static final long SEGMENT_MILLIS = 300_000;
    private static final long SEGMENT_BYTES = 4 << 20;

    private final PayloadWriter out = new PayloadWriter();
    private final long start;
    private long bytes;

    SampleEncoder(long start) {
        this.start = start;
    }

    /** The frame that must precede the others. */
    byte[] opening() {
        return Frames.frame(Frames.SEGMENT, start, new byte[0]);
    }

    /** Whether a new segment should begin, so that a seek never has far to read. */
    boolean isFull(long time) {
        return time - start >= SEGMENT_MILLIS || bytes >= SEGMENT_BYTES;
    }

    byte[] encode(Sample sample) {
        byte kind = write(sample);
        byte[] frame = Frames.frame(kind, sample.time(), out.take());
        bytes += frame.length;
        return frame;
    }

    private byte write(Sample sample) {
        if (sample instanceof Reading reading) {
            Poll poll = reading.poll();
            id(reading.daemon()).string(reading.source().name());
            out.real(poll.replySeconds())
                    .string(poll.identity())
                    .real(poll.stretchedSeconds())
                    .real(poll.totalsAgeSeconds())
                    .real(poll.submittedAtCount());
            out.ad(reading.daemon(), reading.ad());
            ads(reading.daemon(), reading.submitters());
            return Frames.READING;
        } else if (sample instanceof Failure failure) {
            id(failure.daemon())
                    .string(failure.state().name())
                    .signed(failure.time() - failure.since())
                    .string(failure.reason());
            return Frames.FAILURE;
        } else if (sample instanceof Listing listing) {
            out.string(listing.pool())
                    .real(listing.collectorClock())
                    .count(listing.copies().size());
            listing.copies().forEach((daemon, copy) -> id(daemon).ad(List.of(listing.pool(), daemon), copy));
            ads(listing.pool(), listing.negotiators());
            return Frames.LISTING;
        } else if (sample instanceof CollectorLost lost) {
            out.string(lost.pool()).string(lost.reason());
            return Frames.COLLECTOR_LOST;
        }
        slots((Slots) sample);
        return Frames.SLOTS;
    }

    private void slots(Slots slots) {
        SlotCensus census = slots.census();
        out.string(slots.pool()).count(census.claims().size());
        census.claims()
                .forEach((schedd, claims) -> out.string(schedd)
                        .count(claims.slots())
                        .count(claims.cores())
                        .counts(claims.notBusyByAge())
                        .count(claims.longestIdleSeconds()));
        SlotCensus.Capacity all = census.capacity();
        out.count(all == null ? 0 : 1);
        if (all != null) {
            out.count(all.slots())
                    .count(all.cores())
                    .count(all.claimedCores())
                    .count(all.memory())
                    .count(all.claimedMemory())
                    .counts(all.machinesByFill());
            out.count(all.memoryGiven())
                    .count(all.memoryUsed())
                    .count(all.measured())
                    .count(all.oversized());
            all.free()
                    .forEach(free -> out.count(free.staticSlots())
                            .count(free.partitionableSlots())
                            .count(free.cores())
                            .count(free.memory()));
        }
    }

    private PayloadWriter id(DaemonId daemon) {
        return out.string(daemon.type().name()).string(daemon.name()).string(daemon.qualifier());
    }

    private void ads(Object owner, List<Ad> ads) {
        out.count(ads.size());
        for (int i = 0; i < ads.size(); i++) {
            out.ad(List.of(owner, i), ads.get(i));
        }
    }
}
