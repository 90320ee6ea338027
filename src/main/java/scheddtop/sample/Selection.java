package scheddtop.sample;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import scheddtop.classad.Ad;

/** Narrows samples to the daemons of some names. */
public record Selection(Predicate<String> names) implements Sample.Visitor<Optional<Sample>> {
    public Optional<Sample> of(Sample sample) {
        return sample.accept(this);
    }

    @Override
    public Optional<Sample> reading(Sample.Reading reading) {
        return about(reading.daemon(), reading);
    }

    @Override
    public Optional<Sample> failure(Sample.Failure failure) {
        return about(failure.daemon(), failure);
    }

    @Override
    public Optional<Sample> evidence(Sample.Evidence evidence) {
        return about(evidence.daemon(), evidence);
    }

    @Override
    public Optional<Sample> poolEvidence(Sample.PoolEvidence evidence) {
        return Optional.of(evidence);
    }

    @Override
    public Optional<Sample> departure(Sample.Departure departure) {
        return about(departure.daemon(), departure);
    }

    @Override
    public Optional<Sample> listing(Sample.Listing listing) {
        Map<DaemonId, Ad> copies = new LinkedHashMap<>(listing.copies());
        copies.keySet().removeIf(daemon -> !names.test(daemon.name()));
        return Optional.of(new Sample.Listing(
                listing.time(), listing.pool(), listing.collectorClock(), copies, listing.negotiators()));
    }

    @Override
    public Optional<Sample> collectorLost(Sample.CollectorLost lost) {
        return Optional.of(lost);
    }

    @Override
    public Optional<Sample> slots(Sample.Slots slots) {
        SlotCensus all = slots.census();
        Map<String, SlotCensus.Claims> claims = new TreeMap<>(all.claims());
        claims.keySet().removeIf(names.negate());
        return Optional.of(
                new Sample.Slots(slots.time(), slots.pool(), new SlotCensus(claims, all.capacity(), all.freeCores())));
    }

    private Optional<Sample> about(DaemonId daemon, Sample sample) {
        return names.test(daemon.name()) ? Optional.of(sample) : Optional.empty();
    }
}
