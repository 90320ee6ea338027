package scheddtop.store.anonymous;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import scheddtop.classad.Ad;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotCensus;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Topics;

/** Replaces the users, hosts, addresses, paths and free text in samples, each always by the same stand-in. */
public final class Anonymizer implements Sample.Visitor<Optional<Sample>> {
    private static final String NO_REASON = "the reason was left out";

    private final Pseudonyms pseudonyms = new Pseudonyms();
    private final AdAnonymizer ads = new AdAnonymizer(pseudonyms);

    /** Nothing for a sample of which nothing is known to be safe. */
    public Optional<Sample> of(Sample sample) {
        return sample.accept(this);
    }

    @Override
    public Optional<Sample> reading(Sample.Reading reading) {
        Poll poll = reading.poll();
        return Optional.of(new Sample.Reading(
                reading.time(),
                daemon(reading.daemon()),
                reading.source(),
                ads.of(reading.ad()),
                reading.submitters().stream().map(ads::of).toList(),
                new Poll(
                        poll.replySeconds(),
                        pseudonyms.user(poll.identity()),
                        poll.stretchedSeconds(),
                        poll.totalsAgeSeconds(),
                        poll.submittedAtCount())));
    }

    @Override
    public Optional<Sample> failure(Sample.Failure failure) {
        return Optional.of(new Sample.Failure(
                failure.time(), daemon(failure.daemon()), failure.state(), failure.since(), NO_REASON));
    }

    @Override
    public Optional<Sample> listing(Sample.Listing listing) {
        Map<DaemonId, Ad> copies = new LinkedHashMap<>();
        listing.copies().forEach((daemon, copy) -> copies.put(daemon(daemon), ads.of(copy)));
        return Optional.of(new Sample.Listing(
                listing.time(),
                pool(listing.pool()),
                listing.collectorClock(),
                copies,
                listing.negotiators().stream().map(ads::of).toList()));
    }

    @Override
    public Optional<Sample> collectorLost(Sample.CollectorLost lost) {
        return Optional.of(new Sample.CollectorLost(lost.time(), pool(lost.pool()), NO_REASON));
    }

    @Override
    public Optional<Sample> slots(Sample.Slots slots) {
        Map<String, SlotCensus.Claims> claims = new TreeMap<>();
        slots.census().claims().forEach((schedd, held) -> claims.put(pseudonyms.daemon(schedd), held));
        return Optional.of(new Sample.Slots(
                slots.time(),
                pool(slots.pool()),
                new SlotCensus(claims, slots.census().capacity(), slots.census().freeCores())));
    }

    @Override
    public Optional<Sample> evidence(Sample.Evidence evidence) {
        return rewrite(evidence.topic(), evidence.time(), evidence.ads())
                .map(safe -> safe.about(daemon(evidence.daemon())));
    }

    @Override
    public Optional<Sample> poolEvidence(Sample.PoolEvidence evidence) {
        return rewrite(evidence.topic(), evidence.time(), evidence.ads())
                .map(safe -> safe.aboutPool(pool(evidence.pool())));
    }

    private Optional<Evidence<?, ?>> rewrite(String topic, long time, Map<String, Ad> stored) {
        return Topics.named(topic).map(known -> known.read(time, stored).rewritten(ads::text, ads::of));
    }

    @Override
    public Optional<Sample> departure(Sample.Departure departure) {
        return Optional.of(new Sample.Departure(departure.time(), daemon(departure.daemon())));
    }

    private DaemonId daemon(DaemonId id) {
        return new DaemonId(id.type(), pseudonyms.daemon(id.name()), pool(id.qualifier()));
    }

    private String pool(String name) {
        return pseudonyms.of("pool", name);
    }
}
