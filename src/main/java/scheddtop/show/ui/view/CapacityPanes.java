package scheddtop.show.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.measure.stats.Packing;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotCensus;
import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;

/** The panes on the slots of the whole pool: how much is claimed, how it is spread, and what is free. */
final class CapacityPanes {
    private static final double MIB = 1 << 20;

    private CapacityPanes() {}

    static String drawCapacity(Canvas canvas, ViewContext context) {
        Capacity all = capacityOf(context).orElse(null);
        if (all == null) {
            Text.notice(canvas, noSlots(context));
            return "Capacity";
        }
        Canvas inside = Text.padded(canvas);
        Text.paragraph(
                inside,
                Text.paragraph(inside, 0, Packing.spread(all), StyleRole.TEXT),
                Packing.fit(all),
                StyleRole.TEXT);
        long oldest = fullCensuses(context).mapToLong(Sample.Slots::time).min().orElseThrow();
        return context.presentTitle("Claimed, as reported " + Unit.AGE.format((context.now() - oldest) / 1000.0)
                + " ago: "
                + Unit.COUNT.format((double) all.claimedCores()) + " of " + Unit.count((double) all.cores(), "core")
                + ", " + Unit.BYTES.format(all.claimedMemory() * MIB) + " of " + Unit.BYTES.format(all.memory() * MIB));
    }

    static String drawFill(Table<Integer> table, Canvas canvas, ViewContext context) {
        List<Long> machines = capacityOf(context).map(Capacity::machinesByFill).orElse(List.of());
        double most = machines.stream().mapToDouble(Long::doubleValue).max().orElse(1);
        ToDoubleFunction<Integer> count = row -> machines.get(row).doubleValue();
        table.draw(
                canvas,
                List.of(
                        Column.<Integer>words(
                                        "CLAIMED",
                                        "The share of a machine's cores that is claimed",
                                        Capacity.FILL_CLASSES::get)
                                .sortedBy(row -> row),
                        Column.number("HOSTS", "Machines that are so full", Unit.COUNT, count),
                        Column.<Integer>bar("", "", row -> count.applyAsDouble(row) / most)
                                .rank(1)),
                IntStream.range(0, machines.size()).boxed().toList(),
                "Not counted.");
        return context.presentTitle("Fill per machine");
    }

    static String drawFree(Table<Integer> table, Canvas canvas, ViewContext context) {
        List<SlotCensus.Free> sizes = capacityOf(context).map(Capacity::free).orElse(List.of());
        double most =
                (double) sizes.stream().mapToLong(SlotCensus.Free::cores).max().orElse(1);
        table.draw(
                canvas,
                List.of(
                        Column.<Integer>words("CORES", "The size of a free slot", CapacityPanes::sizeLabel)
                                .sortedBy(row -> row),
                        Column.<Integer>number("STATIC", "Unclaimed static slots of that size", Unit.COUNT, row ->
                                        (double) sizes.get(row).staticSlots())
                                .width(6, 8),
                        Column.<Integer>number("P-SLOTS", "Partitionable slots with that much left", Unit.COUNT, row ->
                                        (double) sizes.get(row).partitionableSlots())
                                .width(7, 8),
                        Column.<Integer>number("FREE-CORES", "Their cores together", Unit.COUNT, row ->
                                        (double) sizes.get(row).cores())
                                .rank(1),
                        Column.<Integer>number(
                                        "MEMORY",
                                        "Their memory together",
                                        Unit.BYTES,
                                        row -> sizes.get(row).memory() * MIB)
                                .rank(2),
                        Column.<Integer>bar("", "", row -> sizes.get(row).cores() / most)
                                .rank(3)),
                IntStream.range(0, sizes.size()).boxed().toList(),
                "Not counted.");
        return context.presentTitle("Free slots");
    }

    private static String sizeLabel(int sizeClass) {
        int from = Capacity.SIZE_CLASSES.get(sizeClass);
        return sizeClass == Capacity.SIZE_CLASSES.size() - 1
                ? from + "+"
                : from == 1 ? "1" : from + "-" + (Capacity.SIZE_CLASSES.get(sizeClass + 1) - 1);
    }

    private static String noSlots(ViewContext context) {
        if (context.feed().saved()) {
            return "The slots were not saved. Record with --slots, or add the output of condor_status -long.";
        }
        return context.poolStatus().pools().stream()
                        .anyMatch(pool -> pool.lost().isEmpty())
                ? "Asking the collector for all slots…"
                : "There is no collector to ask about slots.";
    }

    private static Stream<Sample.Slots> fullCensuses(ViewContext context) {
        return context.poolStatus().pools().stream().flatMap(pool -> Stream.ofNullable(pool.allSlots()));
    }

    static Optional<Capacity> capacityOf(ViewContext context) {
        return fullCensuses(context)
                .flatMap(slots -> Stream.ofNullable(slots.census().capacity()))
                .reduce(Capacity::plus);
    }
}
