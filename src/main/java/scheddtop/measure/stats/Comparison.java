package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.classad.Known;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.text.Unit;

/** Daemons side by side, one figure to a line, with a measure of how far they differ in each. */
public final class Comparison {
    /** A hot spot that is smaller than this everywhere is left out. */
    private static final double SMALLEST_SHARE = 0.005;

    private static final double STANDS_OUT = 0.25;

    /** Another version, state or setting is as remarkable as the largest differences in figures. */
    private static final double DIFFERENT_WORDS = 1;

    /**
     * One figure of each daemon.
     *
     * @param scale a difference that would be remarkable even between small values
     */
    public record Line(String label, Unit unit, double[] values, List<String> texts, double scale) {
        static Line of(String label, Unit unit, DoubleStream values, double scale) {
            double[] each = values.toArray();
            return new Line(
                    label,
                    unit,
                    each,
                    Arrays.stream(each).mapToObj(unit::format).toList(),
                    scale);
        }

        public double highest() {
            return Arrays.stream(values).filter(Double::isFinite).max().orElse(NaN);
        }

        /** Whether it is zero or unknown everywhere. */
        boolean isEmpty() {
            return Known.showsNone(highest());
        }

        public boolean standsOut() {
            return difference() >= STANDS_OUT;
        }

        /** Says how the highest differs, such as "ap1 has 12x the next"; empty if it hardly does. */
        public String remark(List<String> names) {
            if (isNaN(highest())) {
                return difference() > 0 ? "not the same" : "";
            }
            double[] known =
                    Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
            String highest = names.get(IntStream.range(0, values.length)
                    .filter(i -> values[i] == highest())
                    .findFirst()
                    .orElseThrow());
            double lowest = known[0];
            if (!standsOut()) {
                return "";
            }
            double next = known[known.length - 2];
            return next < highest() / 50
                    ? "only " + highest
                    : lowest < highest() / 50
                            ? "most at " + highest
                            : highest + " " + Unit.fixed(highest() / lowest, highest() < 10 * lowest ? 1 : 0)
                                    + "x the lowest";
        }

        /** From 0 for equal values toward 1 for values far apart, both relatively and absolutely. */
        double difference() {
            if (isNaN(highest())) {
                return texts.stream().distinct().count() > 1 ? DIFFERENT_WORDS : 0;
            }
            double spread = highest()
                    - Arrays.stream(values).filter(Double::isFinite).min().orElse(NaN);
            return spread > 0 ? spread / (highest() + scale) : 0;
        }
    }

    private final List<Daemon> daemons;
    private final PointInTime time;
    private final List<Optional<Breakdown>> parts;

    private Comparison(List<Daemon> daemons, PointInTime time, Function<Daemon, Optional<Breakdown>> steady) {
        this.parts = daemons.stream().map(steady).toList();
        this.daemons = daemons;
        this.time = time;
    }

    /** What stands out, and then the rest: each in the order of hot spots, metrics, and what is told in words. */
    public static List<Line> of(
            List<Daemon> daemons, PointInTime time, Function<Daemon, Optional<Breakdown>> steady, Stream<Metric> more) {
        return daemons.isEmpty() ? List.of() : new Comparison(daemons, time, steady).lines(more);
    }

    private List<Line> lines(Stream<Metric> more) {
        List<Line> lines = new ArrayList<>(List.of(Line.of(
                Metrics.DUTY.label(),
                Unit.SHARE,
                parts.stream().mapToDouble(part -> part.map(Breakdown::duty).orElse(NaN)),
                0.05)));
        lines.addAll(hotSpots());
        Stream.concat(Metrics.ALL.stream(), more)
                .filter(metric -> !metric.equals(Metrics.DUTY))
                .distinct()
                .map(this::metric)
                .filter(line -> !line.isEmpty())
                .forEach(lines::add);
        lines.add(words("Version", Daemon::version));
        lines.add(words("State", daemon -> daemon.state().toString()));
        Arrays.stream(CondorSetting.values())
                .filter(CondorSetting::isComparable)
                .filter(setting -> daemons.stream()
                                .flatMap(daemon -> daemon.setting(setting).stream())
                                .map(SettingValue::shown)
                                .distinct()
                                .count()
                        > 1)
                .forEach(setting -> lines.add(words(
                        setting.name(),
                        daemon -> daemon.setting(setting)
                                .map(value -> abridged(value.shown()))
                                .orElse(Unit.ABSENT))));
        lines.sort(Comparator.comparing(line -> !line.standsOut()));
        return lines;
    }

    private Line metric(Metric metric) {
        double scale = switch (metric.unit()) {
            case SHARE -> 0.05;
            case SECONDS -> 0.5;
            case PER_SECOND -> 100;
            case TIMES -> 5;
            case BYTES -> 1 << 30;
            case COUNT, PLAIN -> 2000;
            case AGE -> Double.POSITIVE_INFINITY;
        };
        return Line.of(
                metric.label(),
                metric.unit(),
                daemons.stream().mapToDouble(daemon -> time.value(metric, daemon)),
                scale);
    }

    /** Long values that differ must not look alike, so the end is kept too. */
    private static String abridged(String value) {
        return value.length() <= 18 ? value : value.substring(0, 6) + "…" + value.substring(value.length() - 11);
    }

    private Line words(String label, Function<Daemon, String> text) {
        return new Line(
                label,
                Unit.PLAIN,
                daemons.stream().mapToDouble(daemon -> NaN).toArray(),
                daemons.stream().map(text).toList(),
                0);
    }

    /** By title alone, so that the rows line up whoever the users are. */
    private List<Line> hotSpots() {

        return parts.stream()
                .flatMap(Optional::stream)
                .flatMap(part -> part.spots().stream())
                .map(spot -> spot.probe().title())
                .distinct()
                .map(title -> Line.of(
                        "Busy: " + title,
                        Unit.SHARE,
                        parts.stream()
                                .mapToDouble(part -> part.map(breakdown -> shareOfTime(breakdown, title))
                                        .orElse(NaN)),
                        0.05))
                .filter(line -> line.highest() >= SMALLEST_SHARE)
                .sorted(Comparator.comparingDouble(Line::highest).reversed())
                .toList();
    }

    private static double shareOfTime(Breakdown breakdown, String title) {
        return breakdown.spots().stream()
                        .filter(spot -> spot.probe().title().equals(title))
                        .mapToDouble(HotSpot::seconds)
                        .sum()
                / breakdown.seconds();
    }
}
