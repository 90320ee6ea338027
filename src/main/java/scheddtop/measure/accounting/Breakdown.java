package scheddtop.measure.accounting;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import scheddtop.text.Unit;

/**
 * Where a stretch of time went.
 *
 * @param spots largest first; they do not overlap, and add up to {@code busy}
 * @param nested costs such as disk waits, which lie inside the spots and must not be added to them
 * @param commands the commands that ran, most frequent first; only their counts are reliable
 */
public record Breakdown(
        double seconds, double busy, List<HotSpot> spots, List<HotSpot> nested, List<HotSpot> commands) {
    private static final int COMMANDS_NAMED = 3;
    private static final double NOTABLE_SHARE = 0.05;

    public double duty() {
        return seconds > 0 ? busy / seconds : NaN;
    }

    /** A time as a share of the busy time. */
    public double share(double part) {
        return busy > 0 ? part / busy : 0;
    }

    public double secondsOf(Activity activity) {
        double sum = 0;
        for (HotSpot spot : spots) {
            sum += spot.activity() == activity ? spot.seconds() : 0;
        }
        return sum;
    }

    /** The spots as people see them: those with one title and one user are one row. Largest first. */
    public List<HotSpot> rows() {
        return merged(
                spots.stream(),
                spot -> Arrays.asList(spot.probe().title(), spot.probe().user()));
    }

    /** Which commands ran and how often, such as "submits and edits x62, status queries x1". */
    public String commandCounts() {
        Map<String, Double> calls = new LinkedHashMap<>();
        commands.forEach(command -> calls.merge(command.probe().titleInSentence(), command.calls(), Double::sum));
        String named = calls.entrySet().stream()
                .limit(COMMANDS_NAMED)
                .map(entry -> entry.getKey() + " x" + Unit.COUNT.format(entry.getValue()))
                .collect(joining(", "));
        return calls.size() > COMMANDS_NAMED ? named + ", " + (calls.size() - COMMANDS_NAMED) + " more" : named;
    }

    /** Such as "busy 4.85 s of 5.00 s". */
    public String inWords() {
        DoubleFunction<String> spell = time -> seconds < 600
                ? Unit.fixed(time, time < 0.1 ? 3 : seconds < 100 ? 2 : 1) + " s"
                : Unit.SECONDS.format(time);
        return "busy " + spell.apply(busy) + " of " + spell.apply(seconds);
    }

    /** A sentence for each nested cost that matters and is not simply its parent over again. */
    public List<String> ofWhich() {
        return nested.stream()
                .filter(cost -> share(cost.seconds()) >= NOTABLE_SHARE
                        && cost.probe().about().parent().isEmpty())
                .map(cost -> "Of all this, " + Unit.SHARE.format(share(cost.seconds())) + " was "
                        + cost.probe().titleInSentence())
                .toList();
    }

    /** A row's title with who, or failing that what, is behind it. */
    public String label(HotSpot row, String monitorIdentity) {
        String detail = row.probe().equals(Probe.UNNAMED_COMMANDS)
                ? commandCounts()
                : row.probe().who(monitorIdentity);
        return detail.isEmpty() ? row.probe().title() : row.probe().title() + ": " + detail;
    }

    /**
     * How much of a nested cost provably lies inside a row: all of it, if the row is its only caller, and otherwise
     * what all the other rows together are too small to hold.
     */
    public double provenInside(HotSpot cost, HotSpot row) {
        if (cost.probe().about().parent().equalsIgnoreCase(row.probe().attribute())) {
            return Math.min(cost.seconds(), row.seconds());
        }
        return Math.max(0, Math.min(row.seconds(), cost.seconds() - (busy - row.seconds())));
    }

    /** Several daemons, or several stretches of one daemon's time, together. */
    public static Optional<Breakdown> sum(List<Breakdown> parts) {
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(new Breakdown(
                        parts.stream().mapToDouble(Breakdown::seconds).sum(),
                        parts.stream().mapToDouble(Breakdown::busy).sum(),
                        merged(
                                parts.stream().flatMap(part -> part.spots.stream()),
                                spot -> List.of(spot.probe(), spot.activity())),
                        merged(parts.stream().flatMap(part -> part.nested.stream()), HotSpot::probe),
                        merged(parts.stream().flatMap(part -> part.commands.stream()), HotSpot::probe).stream()
                                .sorted(Comparator.comparingDouble(HotSpot::calls)
                                        .reversed())
                                .toList()));
    }

    private static List<HotSpot> merged(Stream<HotSpot> spots, Function<HotSpot, Object> key) {
        Map<Object, HotSpot> groups = new LinkedHashMap<>();
        spots.forEach(spot -> groups.merge(key.apply(spot), spot, HotSpot::plus));
        return groups.values().stream().sorted(HotSpot.LARGEST_FIRST).toList();
    }
}
