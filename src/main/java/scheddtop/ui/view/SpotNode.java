package scheddtop.ui.view;

import static java.lang.Double.NaN;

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
import scheddtop.accounting.Activity;
import scheddtop.accounting.Breakdown;
import scheddtop.accounting.HotSpot;
import scheddtop.accounting.Identity;
import scheddtop.accounting.Probe;

/**
 * A row of the hot spots: one piece of work, a group of them, or a cost that lies inside its parent.
 *
 * @param probe what explains it; absent for a group
 * @param matching picks its time out of a point of history
 */
record SpotNode(
        String key,
        String label,
        int depth,
        double seconds,
        double calls,
        Activity activity,
        @Nullable Probe probe,
        BiPredicate<Probe, Activity> matching,
        List<SpotNode> children) {
    private static final double NOTABLE_SHARE = 0.01;

    /** The rows of a breakdown, without groups. */
    static List<SpotNode> rows(Breakdown breakdown, String identity) {
        return leaves(breakdown, breakdown.spots(), identity, "", 0);
    }

    static List<SpotNode> byActivity(Breakdown breakdown, String identity) {
        return groups(breakdown, identity, (probe, activity) -> activity.label());
    }

    static List<SpotNode> byUser(Breakdown breakdown, String identity) {
        return groups(breakdown, identity, (probe, activity) -> {
            String user = probe.user();
            return user == null ? "no user named" : Identity.isPerson(user) ? user : probe.who(identity);
        });
    }

    boolean isNested() {
        return probe != null && probe.role() == Probe.Role.NESTED;
    }

    private static List<SpotNode> groups(
            Breakdown breakdown, String identity, BiFunction<Probe, Activity, String> groupOf) {
        Map<String, List<HotSpot>> groups = breakdown.spots().stream()
                .collect(Collectors.groupingBy(
                        spot -> groupOf.apply(spot.probe(), spot.activity()), LinkedHashMap::new, Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> {
                    String name = group.getKey();
                    double seconds = group.getValue().stream()
                            .mapToDouble(HotSpot::seconds)
                            .sum();
                    return new SpotNode(
                            name,
                            name,
                            0,
                            seconds,
                            NaN,
                            group.getValue().get(0).activity(),
                            null,
                            (probe, activity) -> probe.role() != Probe.Role.NESTED
                                    && groupOf.apply(probe, activity).equals(name),
                            leaves(breakdown, group.getValue(), identity, name, 1));
                })
                .sorted(Comparator.comparingDouble(SpotNode::seconds).reversed())
                .toList();
    }

    private static List<SpotNode> leaves(
            Breakdown breakdown, List<HotSpot> spots, String identity, String parent, int depth) {
        return new Breakdown(breakdown.seconds(), breakdown.busy(), spots, List.of(), List.of())
                .rows().stream()
                        .map(row -> {
                            String key = parent + "/" + row.probe().title() + "/"
                                    + row.probe().user();
                            return new SpotNode(
                                    key,
                                    breakdown.label(row, identity),
                                    depth,
                                    row.seconds(),
                                    row.calls(),
                                    row.activity(),
                                    row.probe(),
                                    (probe, activity) -> probe.role() != Probe.Role.NESTED
                                            && probe.title().equals(row.probe().title())
                                            && Objects.equals(
                                                    probe.user(), row.probe().user()),
                                    costsInside(breakdown, row, key, depth + 1));
                        })
                        .toList();
    }

    private static List<SpotNode> costsInside(Breakdown breakdown, HotSpot row, String parent, int depth) {
        return breakdown.nested().stream()
                .flatMap(cost -> {
                    double proven = breakdown.provenInside(cost, row);
                    String label = "of which " + cost.probe().titleInSentence()
                            + (proven < 0.99 * cost.seconds() ? ", at least" : "");
                    return breakdown.share(proven) < NOTABLE_SHARE
                            ? Stream.empty()
                            : Stream.of(new SpotNode(
                                    parent + "/" + cost.probe().attribute(),
                                    label,
                                    depth,
                                    proven,
                                    NaN,
                                    row.activity(),
                                    cost.probe(),
                                    (probe, activity) -> probe.equals(cost.probe()),
                                    List.of()));
                })
                .toList();
    }
}
