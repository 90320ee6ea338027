package scheddtop.show.report;

import static java.lang.Double.isNaN;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.ProbeRow;
import scheddtop.measure.accounting.ProbeRow.Figure;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.measure.stats.Daemon;
import scheddtop.text.Printable;
import scheddtop.text.Unit;

/** Each daemon's flat probe table, as {@code condor_top} prints it. */
public record ProbeReport(ProbeSelection selection) implements Report {
    @Override
    public String render(PoolStatus poolStatus) {
        StringBuilder text = new StringBuilder();
        for (Daemon daemon : poolStatus.daemons()) {
            text.append(Printable.of(daemon.id() + " at " + TextReport.time(poolStatus.time()) + ", " + daemon.state()))
                    .append('\n');
            Interval interval = daemon.interval();
            if (interval == null) {
                text.append(Printable.of(daemon.whyNoBreakdown())).append("\n\n");
                continue;
            }
            text.append("Duty cycle ")
                    .append(isNaN(interval.duty()) ? Unit.ABSENT : Unit.fixed(100 * interval.duty(), 2) + "%")
                    .append(" over ")
                    .append(Unit.fixed(interval.seconds(), 2))
                    .append(" s, ")
                    .append(Unit.PLAIN.format(interval.rate("DCCommands")))
                    .append(" commands a second\n\n");
            List<Figure> figures = selection.figures();
            TextTable table = new TextTable(column -> column == figures.size());
            table.add(Stream.concat(figures.stream().map(Figure::name), Stream.of(ProbeRow.ITEM)));
            for (ProbeRow row : selection.rows(interval)) {
                table.add(Stream.concat(
                        figures.stream()
                                .map(figure ->
                                        Unit.PLAIN.format(row.get(figure)).replace(",", "")),
                        Stream.of(row.item())));
            }
            text.append(table).append('\n');
        }
        return text.toString();
    }
}
