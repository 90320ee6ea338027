package scheddtop.measure.matching;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import scheddtop.classad.Ad;
import scheddtop.classad.AdEditor;
import scheddtop.classad.Kind;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Name;

/**
 * A pool's slots, as rows to be matched. Slots that are alike in all that was fetched share a row. A partitionable
 * slot has one row as it would be empty and, while it is partly used, another for what is left of it.
 */
public final class Slots {
    /** What is fetched of every slot, beside what the jobs refer to. */
    public static final List<String> ATTRIBUTES = List.of(
            "Requirements",
            "Start",
            "State",
            "Draining",
            "DrainReason",
            "PartitionableSlot",
            "MachineResources",
            "Cpus",
            "Memory",
            "Disk",
            "GPUs",
            "TotalSlotCpus",
            "TotalSlotMemory",
            "TotalSlotDisk",
            "TotalSlotGPUs");

    private static final String TOTAL = "TotalSlot";

    /** A kind of slot, with the index of the row that has it as it would be empty. */
    record Row(Ad ad, int count, int whole) {}

    private final List<Row> rows = new ArrayList<>();
    private final BitSet whole = new BitSet();
    private final BitSet free = new BitSet();
    private final BitSet draining = new BitSet();
    private final Set<String> resources = new TreeSet<>(Set.of("cpus", "memory", "disk", "gpus"));
    /** For each attribute, the names in any slot's expression for it. */
    private final Map<String, Set<String>> references = new HashMap<>();

    private final Set<String> jobAttributes = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** Takes each distinct ad, with how many slots have it. */
    public Slots(Map<Ad, Integer> kinds) {
        Set<List<Object>> seen = new HashSet<>();
        kinds.forEach((ad, count) -> {
            learnNames(ad, seen);
            add(ad, count);
        });
    }

    private void learnNames(Ad ad, Set<List<Object>> seen) {
        if (seen.add(List.of(ad.string("MachineResources")))) {
            resources.addAll(List.of(
                    ad.string("MachineResources").toLowerCase(Locale.ROOT).split("[ ,]+")));
        }
        for (int slot = 0; slot < ad.size(); slot++) {
            String attribute = ad.layout().name(slot);
            if (ad.layout().kind(slot) == Kind.EXPRESSION && seen.add(List.of(ad.layout(), slot, ad.text(slot)))) {
                Name.in(Expression.of(ad, attribute)).forEach(name -> {
                    references
                            .computeIfAbsent(attribute.toLowerCase(Locale.ROOT), any -> new HashSet<>())
                            .add(name.key());
                    if (!name.isOwnIn(ad)) {
                        jobAttributes.add(name.attribute());
                    }
                });
            }
        }
    }

    private void add(Ad ad, int count) {
        int index = rows.size();
        Ad empty = ad.isTrue("PartitionableSlot") ? emptied(ad) : ad;
        boolean closed = ad.isTrue("Draining") || ad.source("Requirements").equalsIgnoreCase("false");
        rows.add(new Row(empty, count, index));
        whole.set(index);
        draining.set(index, closed);
        if (!closed && ad.number("Cpus") > 0 && Set.of("Unclaimed", "Backfill").contains(ad.string("State"))) {
            if (!empty.equals(ad)) {
                rows.add(new Row(ad, count, index));
            }
            free.set(rows.size() - 1);
        }
    }

    /** A slot lists only the devices that are free, so it cannot be known which it would have if it were empty. */
    private static Ad emptied(Ad slot) {
        AdEditor empty = slot.edit();
        for (int at = 0; at < slot.size(); at++) {
            String name = slot.layout().name(at);
            if (slot.layout().kind(at).isNumber() && slot.number(TOTAL + name) > slot.number(at)) {
                empty.setNumber(at, slot.number(TOTAL + name));
                int devices = slot.layout().slot("Available" + name);
                if (devices >= 0 && slot.layout().kind(devices) == Kind.EXPRESSION) {
                    empty.setText(devices, "devicesInUse()");
                }
            }
        }
        return empty.build();
    }

    /** The attribute that says how much of a resource a slot has when it is empty. */
    public static String totalOf(String resource) {
        return TOTAL + resource;
    }

    /** The attributes of a job that some slot asks about. */
    public Set<String> jobAttributes() {
        return Collections.unmodifiableSet(jobAttributes);
    }

    public long count() {
        return count(whole);
    }

    long count(BitSet some) {
        return some.stream().mapToLong(index -> rows.get(index).count()).sum();
    }

    Row row(int index) {
        return rows.get(index);
    }

    int size() {
        return rows.size();
    }

    BitSet whole() {
        return (BitSet) whole.clone();
    }

    BitSet free() {
        return (BitSet) free.clone();
    }

    BitSet draining() {
        return (BitSet) draining.clone();
    }

    boolean isResource(String key) {
        return resources.contains(key);
    }

    Set<String> referencesOf(String key) {
        return references.getOrDefault(key, Set.of());
    }
}
