package scheddtop.measure.accounting;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;

/** One row of the flat probe table, with the columns of {@code condor_top}. A figure that does not exist is NaN. */
public record ProbeRow(String attribute, Interval interval) {
    /** The table's text column, which follows the numeric ones. */
    public static final String ITEM = "Item";

    /** The numeric columns. Their names are {@code condor_top}'s, and are part of the JSON. */
    public enum Figure {
        TotalRt("seconds since the daemon started"),
        InstRt("seconds in this interval"),
        InstAvg("seconds per call in this interval"),
        TotAvg("seconds per call since the start"),
        TotMax("the longest call since the start"),
        TotMin("the shortest call since the start"),
        RtPctAvg("InstAvg as a percentage of TotAvg"),
        RtPctMax("where InstAvg lies from TotMin (0) to TotMax (100)"),
        RtSigmas("InstAvg's distance from TotAvg, in standard deviations"),
        TotalCt("calls since the start"),
        InstCt("calls in this interval"),
        InstRate("calls per second in this interval"),
        AvgRate("calls per second since the start"),
        CtPctAvg("InstRate as a percentage of AvgRate");

        private final String description;

        Figure(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    /** Every probe that has a count and a time, and then the extra attributes, which are taken as counts. */
    public static List<ProbeRow> of(Interval interval, List<String> extraAttributes) {
        Ad ad = interval.change().after().ad();
        Stream<String> probes = IntStream.range(0, ad.size())
                .mapToObj(slot -> ProbeSlots.timedBy(ad.layout().name(slot)))
                // Its "runtime" is a count.
                .filter(name -> !name.equalsIgnoreCase("SCGetAutoCluster_cchit"));
        return Stream.concat(probes, extraAttributes.stream())
                .filter(name -> !isNaN(ad.number(name)))
                .map(name -> ad.layout().name(ad.layout().slot(name)))
                .distinct()
                .map(name -> new ProbeRow(name, interval))
                .toList();
    }

    public String item() {
        return attribute.regionMatches(true, 0, "DC", 0, 2) ? attribute.substring(2) : attribute;
    }

    public boolean isIdle() {
        return get(Figure.InstCt) == 0 && Known.showsNone(get(Figure.InstRt));
    }

    public double get(Figure figure) {
        double value = switch (figure) {
            case TotalRt -> runtime("");
            case InstRt -> isNaN(runtime("")) ? NaN : interval.change().orZero(attribute + "Runtime");
            case InstAvg -> get(Figure.InstRt) / get(Figure.InstCt);
            case TotAvg -> runtime("Avg");
            case TotMax -> runtime("Max");
            case TotMin -> runtime("Min");
            case RtPctAvg -> 100 * get(Figure.InstAvg) / runtime("Avg");
            case RtPctMax ->
                runtime("Max") == runtime("Min") && !isNaN(get(Figure.InstAvg))
                        ? 100
                        : 100 * (get(Figure.InstAvg) - runtime("Min")) / (runtime("Max") - runtime("Min"));
            case RtSigmas -> (get(Figure.InstAvg) - runtime("Avg")) / runtime("Std");
            case TotalCt -> ad().number(attribute);
            // An extra attribute may be a gauge, which can fall.
            case InstCt ->
                ad().number(attribute)
                        - interval.change()
                                .before()
                                .ad()
                                .numberOr(
                                        attribute,
                                        isNaN(runtime("")) && !interval.change().isLifetime() ? NaN : 0);
            case InstRate -> get(Figure.InstCt) / interval.seconds();
            case AvgRate -> ad().number(attribute) / ad().number("StatsLifetime");
            case CtPctAvg -> get(Figure.InstCt) > 0 ? 100 * get(Figure.InstRate) / get(Figure.AvgRate) : NaN;
        };
        return Double.isFinite(value) ? value : NaN;
    }

    private double runtime(String suffix) {
        return ad().number(attribute + "Runtime" + suffix);
    }

    private Ad ad() {
        return interval.change().after().ad();
    }
}
