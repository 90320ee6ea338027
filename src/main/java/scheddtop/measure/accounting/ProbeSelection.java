package scheddtop.measure.accounting;

import static java.lang.Double.NaN;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.accounting.ProbeRow.Figure;

/**
 * Which columns and rows of the flat probe table to show, and in what order.
 *
 * @param sort absent to sort by name
 * @param attributes further attributes to list, as counts
 */
public record ProbeSelection(List<Figure> figures, @Nullable Figure sort, List<String> attributes) {
    /** The column sets of {@code condor_top -c}. */
    public enum ColumnSet {
        DEFAULT,
        RUNTIME,
        COUNT,
        ALL;

        public List<Figure> figures() {
            return switch (this) {
                case DEFAULT ->
                    List.of(
                            Figure.InstRt,
                            Figure.InstAvg,
                            Figure.TotAvg,
                            Figure.TotMax,
                            Figure.RtPctAvg,
                            Figure.InstRate,
                            Figure.AvgRate);
                case RUNTIME ->
                    List.of(
                            Figure.InstRt,
                            Figure.InstAvg,
                            Figure.TotAvg,
                            Figure.TotMax,
                            Figure.RtPctAvg,
                            Figure.RtPctMax,
                            Figure.RtSigmas);
                case COUNT -> List.of(Figure.TotalCt, Figure.InstCt, Figure.InstRate, Figure.AvgRate, Figure.CtPctAvg);
                case ALL -> List.of(Figure.values());
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Largest first, and rows that lack the figure last. */
    public List<ProbeRow> rows(Interval interval) {
        Figure figure = sort;
        Comparator<ProbeRow> byName = Comparator.comparing(ProbeRow::item, String.CASE_INSENSITIVE_ORDER);
        List<ProbeRow> rows = ProbeRow.of(interval, attributes);
        if (figure == null) {
            return rows.stream().sorted(byName).toList();
        }
        Map<String, Double> keys =
                rows.stream().collect(Collectors.toMap(ProbeRow::attribute, row -> -row.get(figure)));
        return rows.stream()
                .sorted(Comparator.<ProbeRow>comparingDouble(row -> keys.getOrDefault(row.attribute(), NaN))
                        .thenComparing(byName))
                .toList();
    }
}
