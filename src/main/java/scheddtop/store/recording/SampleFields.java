package scheddtop.store.recording;

import static scheddtop.store.recording.StoredSample.FIELDS;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.State;

/** Each kind of sample to and from its stored names. These names are the format, and never change. */
final class SampleFields implements Sample.Visitor<StoredSample> {
    private static final String EVIDENCE = "evidence/";

    /** The fields of the last reading. The next has the same names, and is much quicker to build with that known. */
    private Ad readingFields = Ad.EMPTY;

    /** Null for a kind that a later release added. */
    static @Nullable Sample restore(long time, StoredSample stored) {
        Ad fields = stored.single(FIELDS);
        return switch (stored.kind()) {
            case "reading" ->
                new Sample.Reading(
                        time,
                        daemonIn(fields),
                        StoredSample.named(Source.values(), fields.string("Source")),
                        stored.single("ad"),
                        List.copyOf(stored.group("submitters").values()),
                        new Poll(
                                fields.number("ReplySeconds"),
                                fields.string("Identity"),
                                fields.number("StretchedSeconds"),
                                fields.number("TotalsAgeSeconds"),
                                fields.number("SubmittedAtCount")));
            case "failure" ->
                new Sample.Failure(
                        time,
                        daemonIn(fields),
                        StoredSample.named(State.values(), fields.string("State")),
                        (long) fields.number("Since"),
                        fields.string("Reason"));
            case "listing" ->
                new Sample.Listing(
                        time,
                        fields.string("Pool"),
                        fields.number("CollectorClock"),
                        copiesIn(stored),
                        List.copyOf(stored.group("negotiators").values()));
            case "collector-lost" -> new Sample.CollectorLost(time, fields.string("Pool"), fields.string("Reason"));
            case "pool-evidence" ->
                new Sample.PoolEvidence(time, fields.string("Pool"), fields.string("Topic"), stored.group("ads"));
            case "departure" -> new Sample.Departure(time, daemonIn(fields));
            case "slots" -> new Sample.Slots(time, fields.string("Pool"), CensusFields.restore(stored));
            default ->
                stored.kind().startsWith(EVIDENCE)
                        ? new Sample.Evidence(
                                time, daemonIn(fields), stored.kind().substring(EVIDENCE.length()), stored.group("ads"))
                        : null;
        };
    }

    @Override
    public StoredSample reading(Sample.Reading reading) {
        Poll poll = reading.poll();
        AdBuilder fields = identify(reading.daemon(), new AdBuilder(readingFields))
                .string("Source", reading.source().toString())
                .real("ReplySeconds", poll.replySeconds())
                .string("Identity", poll.identity())
                .real("StretchedSeconds", poll.stretchedSeconds())
                .real("TotalsAgeSeconds", poll.totalsAgeSeconds())
                .real("SubmittedAtCount", poll.submittedAtCount());
        readingFields = fields.build();
        Map<String, Map<String, Ad>> groups = new LinkedHashMap<>();
        groups.put(FIELDS, Map.of(FIELDS, readingFields));
        groups.put("ad", Map.of(FIELDS, reading.ad()));
        if (!reading.submitters().isEmpty()) {
            groups.put("submitters", numbered(reading.submitters()));
        }
        return new StoredSample("reading", streamOf(reading.daemon()), groups);
    }

    @Override
    public StoredSample failure(Sample.Failure failure) {
        AdBuilder fields = fieldsOf(failure.daemon())
                .string("State", failure.state().toString())
                .integer("Since", failure.since())
                .string("Reason", failure.reason());
        return stored("failure", streamOf(failure.daemon()), fields, Map.of());
    }

    @Override
    public StoredSample listing(Sample.Listing listing) {
        Map<String, Ad> daemons = new LinkedHashMap<>();
        Map<String, Ad> copies = new LinkedHashMap<>();
        listing.copies().forEach((daemon, copy) -> {
            daemons.put(streamOf(daemon), fieldsOf(daemon).build());
            copies.put(streamOf(daemon), copy);
        });
        return stored(
                "listing",
                listing.pool(),
                new AdBuilder().string("Pool", listing.pool()).real("CollectorClock", listing.collectorClock()),
                Map.of("daemons", daemons, "copies", copies, "negotiators", numbered(listing.negotiators())));
    }

    @Override
    public StoredSample collectorLost(Sample.CollectorLost lost) {
        return stored(
                "collector-lost",
                lost.pool(),
                new AdBuilder().string("Pool", lost.pool()).string("Reason", lost.reason()),
                Map.of());
    }

    @Override
    public StoredSample slots(Sample.Slots slots) {
        return stored(
                "slots",
                slots.pool(),
                new AdBuilder().string("Pool", slots.pool()),
                CensusFields.store(slots.census()));
    }

    @Override
    public StoredSample evidence(Sample.Evidence evidence) {
        return stored(
                EVIDENCE + evidence.topic(),
                streamOf(evidence.daemon()),
                fieldsOf(evidence.daemon()),
                Map.of("ads", evidence.ads()));
    }

    @Override
    public StoredSample poolEvidence(Sample.PoolEvidence evidence) {
        return stored(
                "pool-evidence",
                evidence.topic() + " " + evidence.pool(),
                new AdBuilder().string("Pool", evidence.pool()).string("Topic", evidence.topic()),
                Map.of("ads", evidence.ads()));
    }

    @Override
    public StoredSample departure(Sample.Departure departure) {
        return stored("departure", "", fieldsOf(departure.daemon()), Map.of());
    }

    private static StoredSample stored(
            String kind, String stream, AdBuilder fields, Map<String, Map<String, Ad>> groups) {
        Map<String, Map<String, Ad>> all = new TreeMap<>(groups);
        all.values().removeIf(Map::isEmpty);
        all.put(FIELDS, Map.of(FIELDS, fields.build()));
        return new StoredSample(kind, stream, all);
    }

    private static AdBuilder fieldsOf(DaemonId daemon) {
        return identify(daemon, new AdBuilder());
    }

    private static AdBuilder identify(DaemonId daemon, AdBuilder fields) {
        return fields.string("Type", daemon.type().toString())
                .string("Name", daemon.name())
                .string("Qualifier", daemon.qualifier());
    }

    private static DaemonId daemonIn(Ad fields) {
        return new DaemonId(
                StoredSample.named(DaemonType.values(), fields.string("Type")),
                fields.string("Name"),
                fields.string("Qualifier"));
    }

    private static String streamOf(DaemonId daemon) {
        return daemon.toString();
    }

    private static Map<DaemonId, Ad> copiesIn(StoredSample listing) {
        Map<DaemonId, Ad> copies = new LinkedHashMap<>();
        listing.group("daemons")
                .forEach((name, fields) ->
                        copies.put(daemonIn(fields), listing.group("copies").getOrDefault(name, Ad.EMPTY)));
        return copies;
    }

    private static Map<String, Ad> numbered(List<Ad> ads) {
        Map<String, Ad> numbered = new LinkedHashMap<>();
        ads.forEach(ad -> numbered.put(Integer.toString(numbered.size()), ad));
        return numbered;
    }
}
