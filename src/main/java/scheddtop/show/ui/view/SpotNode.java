package scheddtop.show.ui.view;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.accounting.Probe;

/**
 * A row of the hot spots: one piece of work, a group of them, or a cost that lies inside its parent.
 *
 * @param row the work; absent for a group
 * @param matching picks its time out of a point of history
 */
record SpotNode(
        String key,
        String label,
        int depth,
        double seconds,
        Activity activity,
        @Nullable HotSpot row,
        BiPredicate<Probe, Activity> matching,
        List<SpotNode> children) {
    private static final double NOTABLE_SHARE = 0.01;
    private static final double LARGE_SHARE = 0.1;

    /** A group of one is shown as that one. */
    static List<SpotNode> byActivity(Breakdown breakdown, String identity) {
        return groups(breakdown, identity, (probe, activity) -> activity.label()).stream()
                .map(group -> group.children.size() == 1 ? group.children.get(0).outdented() : group)
                .toList();
    }

    static List<SpotNode> byUser(Breakdown breakdown, String identity) {
        return groups(breakdown, identity, (probe, activity) -> {
            String user = probe.user();
            return user == null ? "no user named" : Identity.isPerson(user) ? user : probe.who(identity);
        });
    }

    /** Folds the siblings that are each under 1% into one row, at every level. */
    static List<SpotNode> folded(List<SpotNode> siblings, Breakdown breakdown) {
        Map<Boolean, List<SpotNode>> bySize = siblings.stream()
                .collect(Collectors.partitioningBy(node -> breakdown.share(node.seconds) < NOTABLE_SHARE));
        List<SpotNode> small = bySize.getOrDefault(true, List.of());
        Stream<SpotNode> large = bySize.getOrDefault(false, List.of()).stream()
                .map(node -> new SpotNode(
                        node.key,
                        node.label,
                        node.depth,
                        node.seconds,
                        node.activity,
                        node.row,
                        node.matching,
                        folded(node.children, breakdown)));
        // Inside a group, whose row has the total, a rest that rounds to nothing is left out.
        if (small.isEmpty()
                || (small.get(0).depth > 0
                        && breakdown.share(small.stream()
                                        .mapToDouble(SpotNode::seconds)
                                        .sum())
                                < NOTABLE_SHARE)) {
            return large.toList();
        }
        SpotNode first = small.get(0);
        double seconds = small.stream().mapToDouble(SpotNode::seconds).sum();
        SpotNode rest = small.size() == 1 && first.row != null
                ? first
                : new SpotNode(
                        first.depth == 0 ? "" : first.key.replaceFirst("/.*", "/"),
                        "the rest, each under 1%",
                        first.depth,
                        seconds,
                        Activity.OTHER,
                        new HotSpot(Probe.SMALLER, Activity.OTHER, seconds, Double.NaN),
                        (probe, activity) -> false,
                        List.of());
        return Stream.concat(large, Stream.of(rest)).toList();
    }

    /** Only its large parts, for a pane that has few rows. */
    SpotNode inBrief(Breakdown breakdown) {
        return new SpotNode(
                key,
                label,
                depth,
                seconds,
                activity,
                row,
                matching,
                children.stream()
                        .filter(child -> breakdown.share(child.seconds) >= LARGE_SHARE && !child.isRest())
                        .map(child -> child.inBrief(breakdown))
                        .toList());
    }

    @Nullable
    Probe probe() {
        return row == null ? null : row.probe();
    }

    boolean isNested() {
        return row != null && row.probe().role() == Probe.Role.NESTED;
    }

    boolean isRest() {
        return row != null && row.probe().equals(Probe.SMALLER);
    }

    private SpotNode outdented() {
        return new SpotNode(
                key,
                label,
                depth - 1,
                seconds,
                activity,
                row,
                matching,
                children.stream().map(SpotNode::outdented).toList());
    }

    private static List<SpotNode> groups(
            Breakdown breakdown, String identity, BiFunction<Probe, Activity, String> groupOf) {
        Map<String, List<HotSpot>> groups = breakdown.spots().stream()
                .collect(Collectors.groupingBy(
                        spot -> groupOf.apply(spot.probe(), spot.activity()), LinkedHashMap::new, Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> {
                    String name = group.getKey();
                    return new SpotNode(
                            name,
                            name,
                            0,
                            group.getValue().stream()
                                    .mapToDouble(HotSpot::seconds)
                                    .sum(),
                            group.getValue().get(0).activity(),
                            null,
                            (probe, activity) -> probe.role() != Probe.Role.NESTED
                                    && groupOf.apply(probe, activity).equals(name),
                            leaves(breakdown, group.getValue(), identity, name));
                })
                .sorted(Comparator.comparingDouble(SpotNode::seconds).reversed())
                .toList();
    }

    private static List<SpotNode> leaves(Breakdown breakdown, List<HotSpot> spots, String identity, String parent) {
        return new Breakdown(breakdown.seconds(), breakdown.busy(), spots, List.of(), List.of())
                .rows().stream()
                        .map(row -> {
                            String key = parent + "/" + row.probe().title() + "/"
                                    + row.probe().user();
                            return new SpotNode(
                                    key,
                                    breakdown.label(row, identity),
                                    1,
                                    row.seconds(),
                                    row.activity(),
                                    row,
                                    (probe, activity) -> probe.role() != Probe.Role.NESTED
                                            && probe.title().equals(row.probe().title())
                                            && Objects.equals(
                                                    probe.user(), row.probe().user()),
                                    costsInside(breakdown, row, key));
                        })
                        .toList();
    }

    private static List<SpotNode> costsInside(Breakdown breakdown, HotSpot row, String parent) {
        return breakdown.nested().stream()
                .flatMap(cost -> {
                    double proven = breakdown.provenInside(cost, row);
                    return breakdown.share(proven) < NOTABLE_SHARE
                            ? Stream.empty()
                            : Stream.of(new SpotNode(
                                    parent + "/" + cost.probe().attribute(),
                                    "of which " + cost.probe().titleInSentence()
                                            + (proven < 0.99 * cost.seconds() ? ", at least" : ""),
                                    2,
                                    proven,
                                    row.activity(),
                                    new HotSpot(
                                            cost.probe(),
                                            row.activity(),
                                            proven,
                                            proven < 0.99 * cost.seconds() ? Double.NaN : cost.calls()),
                                    (probe, activity) -> probe.equals(cost.probe()),
                                    List.of()));
                })
                .toList();
    }
}
