package scheddtop.store.recording;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import scheddtop.classad.Ad;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Sample.Reading;
import scheddtop.sample.SlotTally;
import scheddtop.sample.Source;

/** Sorts loose ads by daemon and time, into the samples that a live run would have made of them. */
final class SavedAds {
    private static final String POOL = "saved ads";

    /** What tells one daemon from another, even from a namesake in another pool. */
    private record Origin(DaemonType type, String name, String machine, String homePool) {}

    private record Samples(String name, List<Sample> all, List<String> notes) implements Archive {
        @Override
        public long start() {
            return all.get(0).time();
        }

        @Override
        public long end() {
            return all.get(all.size() - 1).time();
        }

        @Override
        public Iterator<Sample> from(long time) {
            return all.iterator();
        }

        @Override
        public long bytesBetween(long from, long to) {
            return 0;
        }
    }

    private final Map<Origin, List<Ad>> byDaemon = new LinkedHashMap<>();
    private final Map<String, Ad> slots = new LinkedHashMap<>();
    private final Map<String, List<Ad>> submitters = new HashMap<>();
    private final Map<String, Integer> unused = new TreeMap<>();

    void add(Ad ad) {
        DaemonType type = DaemonType.of(ad)
                .orElse(
                        !ad.has("MyType") && (ad.has("TotalIdleJobs") || ad.has("JobsSubmitted"))
                                ? DaemonType.SCHEDD
                                : null);
        if (type != null && !type.nameIn(ad).isEmpty()) {
            byDaemon.computeIfAbsent(
                            new Origin(type, type.nameIn(ad), ad.string("Machine"), ad.string("CollectorHost")),
                            origin -> new ArrayList<>())
                    .add(ad);
            if (type == DaemonType.STARTD) {
                slots.merge(ad.string("Name"), ad, (a, b) -> stamp(a) > stamp(b) ? a : b);
            }
        } else if (ad.string("MyType").equalsIgnoreCase("Submitter")) {
            submitters
                    .computeIfAbsent(ad.string("ScheddName"), schedd -> new ArrayList<>())
                    .add(ad);
        } else {
            unused.merge(
                    type != null ? "nameless" : ad.has("MyType") ? ad.string("MyType") : "untyped", 1, Integer::sum);
        }
    }

    Archive archive(String name, Optional<DaemonType> wanted) throws ArchiveException {
        DaemonType type = wanted.or(
                        () -> byDaemon.keySet().stream().map(Origin::type).min(Comparator.naturalOrder()))
                .orElse(DaemonType.SCHEDD);
        List<Origin> shown = byDaemon.keySet().stream()
                .filter(origin -> origin.type() == type)
                .toList();
        byDaemon.forEach((origin, ads) -> {
            if (origin.type() != type) {
                unused.merge(origin.type().toString(), ads.size(), Integer::sum);
            }
        });
        if (shown.isEmpty()) {
            submitters.values().forEach(ads -> unused.merge("Submitter", ads.size(), Integer::sum));
            throw new ArchiveException(
                    name,
                    "no " + type + " ad, only " + unusedInWords() + "; save one with condor_status -" + type
                            + " -long");
        }
        Map<String, List<Origin>> namesakes = shown.stream().collect(Collectors.groupingBy(Origin::name));
        List<Sample> samples = new ArrayList<>();
        for (Origin origin : shown) {
            String qualifier = namesakes.getOrDefault(origin.name(), List.of()).size() > 1
                    ? (origin.machine() + " " + origin.homePool()).strip()
                    : "";
            samples.addAll(
                    readings(new DaemonId(type, origin.name(), qualifier), requireNonNull(byDaemon.get(origin))));
        }
        samples.sort(Comparator.comparingLong(Sample::time));
        // The pool's side has no order of its own, so it stands just before the daemons' last ads.
        long end = samples.get(samples.size() - 1).time();
        int recent = (int)
                samples.stream().filter(sample -> sample.time() < end - 600_000).count();
        samples.addAll(recent, poolSide(samples.get(recent).time()));
        return new Samples(
                name,
                List.copyOf(samples),
                unused.isEmpty() ? List.of() : List.of("showing " + type + " ads; there are also " + unusedInWords()));
    }

    private List<Reading> readings(DaemonId id, List<Ad> ads) {
        // A collector's copy between two direct ads would only break the run of their counters.
        boolean someTimed = ads.stream().anyMatch(ad -> ad.has("DCSelectWaittime"));
        List<Ad> ordered = ads.stream()
                .filter(ad -> !someTimed || ad.has("DCSelectWaittime"))
                .sorted(Comparator.comparingDouble(SavedAds::stamp)
                        .thenComparingDouble(ad -> ad.numberOr("DaemonStartTime", 0))
                        .thenComparingDouble(ad -> ad.numberOr("DCPumpCycleSum", 0)))
                .toList();
        List<Reading> readings = new ArrayList<>();
        Reading previous = null;
        for (Ad ad : ordered) {
            long time = (long) (stamp(ad) * 1000);
            if (previous != null && time <= previous.time()) {
                // A negotiator's stamp stands still between its updates, but its main loop keeps time.
                double elapsed = ad.number("DCPumpCycleSum") - previous.ad().number("DCPumpCycleSum");
                time = previous.time() + (elapsed > 0 ? (long) (elapsed * 1000) : 0);
            }
            previous = new Reading(time, id, Source.FILE, ad, submittersOf(id), Poll.NONE);
            readings.add(previous);
        }
        return readings;
    }

    private List<Ad> submittersOf(DaemonId schedd) {
        Map<String, Ad> latest = new TreeMap<>();
        submitters
                .getOrDefault(schedd.name(), List.of())
                .forEach(ad -> latest.merge(ad.string("Name"), ad, (a, b) -> stamp(a) > stamp(b) ? a : b));
        return List.copyOf(latest.values());
    }

    private List<Sample> poolSide(long time) {
        List<Ad> negotiators = byDaemon.entrySet().stream()
                .filter(entry -> entry.getKey().type() == DaemonType.NEGOTIATOR)
                .map(entry -> Collections.max(entry.getValue(), Comparator.comparingDouble(SavedAds::stamp)))
                .toList();
        List<Sample> samples = new ArrayList<>();
        if (!negotiators.isEmpty()) {
            samples.add(new Sample.Listing(time, POOL, NaN, Map.of(), negotiators));
        }
        if (!slots.isEmpty()) {
            SlotTally tally = new SlotTally(
                    slots.values().stream().mapToDouble(SavedAds::stamp).max().orElseThrow());
            slots.values().forEach(tally);
            samples.add(new Sample.Slots(time, POOL, tally.census(true)));
        }
        return samples;
    }

    /** When an ad was made, in seconds. A collector's own ad is current only in its statistics stamp. */
    private static double stamp(Ad ad) {
        double stamp = Math.max(ad.numberOr("MyCurrentTime", 0), ad.numberOr("StatsLastUpdateTime", 0));
        return Math.min(
                stamp > 0 ? stamp : Math.max(0, ad.numberOr("LastHeardFrom", ad.numberOr("RecordWriteDate", 0))), 1e11);
    }

    private String unusedInWords() {
        return unused.isEmpty()
                ? "nothing"
                : unused.entrySet().stream()
                        .map(entry -> entry.getValue() + " " + entry.getKey())
                        .collect(joining(", ", "", " ads"));
    }
}
