package scheddtop.measure.matching;

import static java.lang.Double.isNaN;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import scheddtop.classad.Ad;
import scheddtop.classad.Layout;

/** The rows of a pool's slots by attribute, which every clause that reads the same attributes can share. */
final class Columns {
    private final Slots slots;
    private final Map<String, double[]> amounts = new HashMap<>();
    private final Map<String, String[]> texts = new HashMap<>();
    private final Map<Key, List<int[]>> partitions = new HashMap<>();

    private record Key(Set<String> attributes, String resource, BitSet rows) {}

    Columns(Slots slots) {
        this.slots = slots;
    }

    /** How much of a resource each row has; NaN where that is no plain number. */
    double[] amounts(String resource) {
        return amounts.computeIfAbsent(
                resource,
                name -> IntStream.range(0, slots.size())
                        .mapToDouble(row -> slots.row(row).ad().number(name))
                        .toArray());
    }

    /** Some rows in groups that an attribute's comparison with a string cannot tell apart: all other strings are one. */
    List<int[]> partitionByText(String attribute, String text, BitSet rows) {
        String[] values = texts(attribute);
        IntStream.Builder others = IntStream.builder();
        Map<String, IntStream.Builder> groups = new HashMap<>(Map.of("", others));
        rows.stream().forEach(row -> {
            boolean other = !values[row].isEmpty() && !values[row].equalsIgnoreCase(text);
            (other ? others : groups.computeIfAbsent(slots.row(row).ad().source(attribute), any -> IntStream.builder()))
                    .add(row);
        });
        return groups.values().stream()
                .map(group -> group.build().toArray())
                .filter(group -> group.length > 0)
                .toList();
    }

    /** Each row's value of an attribute; empty where that is no string. */
    private String[] texts(String attribute) {
        return texts.computeIfAbsent(
                attribute,
                name -> IntStream.range(0, slots.size())
                        .mapToObj(row -> slots.row(row).ad().string(name))
                        .toArray(String[]::new));
    }

    /** Some rows in groups that agree in some attributes, each group in rising order of a resource. */
    List<int[]> partition(Set<String> attributes, String resource, BitSet rows, Evaluator evaluator) {
        return partitions.computeIfAbsent(new Key(attributes, resource, rows), key -> {
            evaluator.charge(rows.cardinality());
            return split(key);
        });
    }

    private List<int[]> split(Key by) {
        double[] amount = amounts(by.resource());
        IdentityHashMap<Layout, int[]> places = new IdentityHashMap<>();
        Map<List<Object>, List<Integer>> groups = new LinkedHashMap<>();
        by.rows().stream().forEach(row -> {
            Ad slot = slots.row(row).ad();
            List<Object> values = new ArrayList<>();
            for (int at : places.computeIfAbsent(
                    slot.layout(),
                    layout -> by.attributes().stream().mapToInt(layout::slot).toArray())) {
                values.add(at < 0 ? "" : slot.layout().kind(at));
                values.add(at < 0 || slot.layout().kind(at).isNumber() ? slot.number(at) : slot.text(at));
            }
            values.add(isNaN(amount[row]) && !by.resource().isEmpty() ? slot.source(by.resource()) : "");
            groups.computeIfAbsent(values, any -> new ArrayList<>(1)).add(row);
        });
        List<int[]> partition = new ArrayList<>(groups.size());
        for (List<Integer> group : groups.values()) {
            group.sort(Comparator.comparingDouble(row -> amount[row]));
            partition.add(group.stream().mapToInt(Integer::intValue).toArray());
        }
        return partition;
    }
}
