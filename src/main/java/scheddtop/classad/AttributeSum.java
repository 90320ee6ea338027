package scheddtop.classad;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** Some attributes that are added up in thousands of like ads in a row. Their names are looked up once for them all. */
public final class AttributeSum {
    private final List<String> names;
    private volatile Slots latest = new Slots(Ad.EMPTY.layout(), new int[0]);

    private record Slots(Layout layout, int[] present) {}

    public AttributeSum(String... names) {
        this.names = List.of(names);
    }

    /** An attribute that is absent, or is no number, adds nothing. */
    public double in(Ad ad) {
        Slots slots = latest;
        if (!slots.layout.isSameAs(ad.layout())) {
            slots = new Slots(
                    ad.layout(),
                    names.stream()
                            .mapToInt(ad.layout()::slot)
                            .filter(slot -> slot >= 0)
                            .toArray());
            latest = slots;
        }
        double sum = 0;
        for (int slot : slots.present) {
            sum += Double.isNaN(ad.number(slot)) ? 0 : ad.number(slot);
        }
        return sum;
    }

    /** Adds up another reading of the same names. */
    public double of(ToDoubleFunction<String> reading) {
        double sum = 0;
        for (String name : names) {
            sum += reading.applyAsDouble(name);
        }
        return sum;
    }
}
