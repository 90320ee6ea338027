package scheddtop.store.recording;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.sample.SlotCensus;
import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.sample.SlotCensus.Claims;
import scheddtop.sample.SlotCensus.Free;

/** A census of slots to and from its stored names. A class of age or size is named by its lower bound. */
final class CensusFields {
    private CensusFields() {}

    static Map<String, Map<String, Ad>> store(SlotCensus census) {
        Map<String, Ad> claims = new TreeMap<>();
        census.claims().forEach((schedd, held) -> {
            AdBuilder ad = new AdBuilder()
                    .integer("Slots", held.slots())
                    .integer("Cores", held.cores())
                    .integer("Parallel", held.parallel())
                    .integer("LongestIdleSeconds", held.longestIdleSeconds());
            claims.put(schedd, withClasses(ad, "NotBusy", SlotCensus.IDLE_CLASSES, held.notBusyByAge()));
        });
        Map<String, Ad> unclaimed = Map.of(
                StoredSample.FIELDS,
                new AdBuilder().integer("Cores", census.freeCores()).build());
        Capacity all = census.capacity();
        if (all == null) {
            return Map.of("claims", claims, "unclaimed", unclaimed);
        }
        AdBuilder capacity = new AdBuilder()
                .integer("Slots", all.slots())
                .integer("Cores", all.cores())
                .integer("ClaimedCores", all.claimedCores())
                .integer("Memory", all.memory())
                .integer("ClaimedMemory", all.claimedMemory())
                .integer("MemoryGiven", all.memoryGiven())
                .integer("MemoryUsed", all.memoryUsed())
                .integer("Measured", all.measured())
                .integer("Oversized", all.oversized());
        Map<String, Ad> free = new LinkedHashMap<>();
        for (int i = 0; i < all.free().size(); i++) {
            Free size = all.free().get(i);
            free.put(
                    Capacity.SIZE_CLASSES.get(i).toString(),
                    new AdBuilder()
                            .integer("Static", size.staticSlots())
                            .integer("Partitionable", size.partitionableSlots())
                            .integer("Cores", size.cores())
                            .integer("Memory", size.memory())
                            .build());
        }
        return Map.of(
                "claims",
                claims,
                "unclaimed",
                unclaimed,
                "free",
                free,
                "capacity",
                Map.of(
                        StoredSample.FIELDS,
                        withClasses(capacity, "Fill", Capacity.FILL_CLASSES, all.machinesByFill())));
    }

    static SlotCensus restore(StoredSample stored) {
        Map<String, Claims> claims = new TreeMap<>();
        stored.group("claims")
                .forEach((schedd, ad) -> claims.put(
                        schedd,
                        new Claims(
                                count(ad, "Slots"),
                                count(ad, "Cores"),
                                count(ad, "Parallel"),
                                classes(ad, "NotBusy", SlotCensus.IDLE_CLASSES),
                                count(ad, "LongestIdleSeconds"))));
        Ad all = stored.single("capacity");
        List<Free> free = Capacity.SIZE_CLASSES.stream()
                .map(cores -> stored.group("free").getOrDefault(cores.toString(), Ad.EMPTY))
                .map(ad -> new Free(
                        count(ad, "Static"), count(ad, "Partitionable"), count(ad, "Cores"), count(ad, "Memory")))
                .toList();
        return new SlotCensus(
                claims,
                all.size() == 0
                        ? null
                        : new Capacity(
                                count(all, "Slots"),
                                count(all, "Cores"),
                                count(all, "ClaimedCores"),
                                count(all, "Memory"),
                                count(all, "ClaimedMemory"),
                                classes(all, "Fill", Capacity.FILL_CLASSES),
                                count(all, "MemoryGiven"),
                                count(all, "MemoryUsed"),
                                count(all, "Measured"),
                                count(all, "Oversized"),
                                free),
                count(stored.single("unclaimed"), "Cores"));
    }

    private static Ad withClasses(AdBuilder ad, String prefix, List<?> classes, List<Long> counts) {
        for (int i = 0; i < classes.size(); i++) {
            ad.integer(prefix + "_" + classes.get(i), counts.get(i));
        }
        return ad.build();
    }

    private static List<Long> classes(Ad ad, String prefix, List<?> classes) {
        return classes.stream().map(name -> count(ad, prefix + "_" + name)).toList();
    }

    private static long count(Ad ad, String name) {
        return (long) ad.numberOr(name, 0);
    }
}
