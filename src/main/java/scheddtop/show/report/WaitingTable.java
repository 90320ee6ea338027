package scheddtop.show.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.diagnosis.waiting.WaitingLine;
import scheddtop.diagnosis.waiting.Whose;
import scheddtop.text.Printable;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** The table of the reasons for which jobs wait. */
final class WaitingTable {
    private static final int MOST_LINES = 12;
    private static final int WIDEST_OWNER = 30;

    /** With less room than this beside its owner, a reason goes on the rows below. */
    private static final int NARROWEST_REASON = 30;

    /** Draws a bar for a share from 0 to 1, all of one width. */
    private final DoubleFunction<String> bars;

    private final int width;

    private record Row(double jobs, String whose, String text) {}

    WaitingTable(DoubleFunction<String> bars, int width) {
        this.bars = bars;
        this.width = width;
    }

    List<String> of(Waiting waiting) {
        List<WaitingLine> all = waiting.lines();
        List<Row> rows = new ArrayList<>();
        all.stream()
                .limit(MOST_LINES)
                .forEach(line ->
                        rows.add(new Row(line.jobs(), Printable.of(Whose.of(line)), Printable.of(line.text()))));
        if (all.size() > MOST_LINES) {
            rows.add(new Row(
                    all.stream().skip(MOST_LINES).mapToDouble(WaitingLine::jobs).sum(),
                    "",
                    "for " + Unit.count(all.size() - MOST_LINES, "lesser reason")
                            + ", which --user or --format json lists"));
        }
        int countWidth = rows.stream()
                .mapToInt(row -> Unit.COUNT.format(row.jobs()).length())
                .max()
                .orElse(0);
        int ownerWidth = rows.stream()
                .mapToInt(row -> row.whose().length())
                .filter(length -> length <= WIDEST_OWNER)
                .max()
                .orElse(0);
        List<String> lines = new ArrayList<>();
        for (Row row : rows) {
            String count = Unit.COUNT.format(row.jobs());
            String start = " ".repeat(2 + countWidth - count.length()) + count + "  "
                    + bars.apply(row.jobs() / waiting.jobs());
            boolean narrow = width - start.length() - ownerWidth - 2 < NARROWEST_REASON;
            int indent = start.length() + (narrow ? 0 : ownerWidth + 2);
            String first = start + row.whose();
            if (first.length() + 2 > indent) {
                lines.add(Wrapping.cut(first, width));
                first = "";
            }
            for (String text : Wrapping.lines(row.text(), Math.max(1, width - indent))) {
                lines.add(first + " ".repeat(indent - first.length()) + text);
                first = "";
            }
        }
        return lines;
    }
}
