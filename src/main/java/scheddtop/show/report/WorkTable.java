package scheddtop.show.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.period.DaemonSummary;
import scheddtop.period.PeriodSummary;
import scheddtop.period.Work;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** The work that each access point did in a period, those that started most first. */
final class WorkTable {
    private static final int ROWS = 5;
    private static final int NAME_COLUMNS = 12;

    private WorkTable() {}

    /** Nothing where no access point had a job. */
    static Optional<Document.Block> of(PeriodSummary summary) {
        List<DaemonSummary> worked = summary.daemons().stream()
                .filter(daemon -> !daemon.work().total().isEmpty())
                .sorted(Comparator.comparingDouble(
                        daemon -> -daemon.work().total().started()))
                .toList();
        if (worked.isEmpty()) {
            return Optional.empty();
        }
        TextTable table = new TextTable(column -> column == 0);
        table.add(Stream.of("", "JOBS", "JOBS", "TIME", "PEAK", "PEAK", "USUAL", "TOP", "LEAST"));
        table.add(Stream.of(
                Wrapping.cut(summary.user().orElse(""), NAME_COLUMNS),
                "STARTED",
                "DONE",
                "WASTED",
                "RUNNING",
                "IDLE",
                "DUTY",
                "HOUR",
                "ROOM"));
        for (DaemonSummary daemon : worked.subList(0, Math.min(ROWS, worked.size()))) {
            Work work = daemon.work().total();
            table.add(Stream.of(
                    Wrapping.cut(daemon.id().shortName(), NAME_COLUMNS),
                    Unit.COUNT.format(work.started()),
                    Unit.COUNT.format(work.completed()),
                    Unit.AGE.format(work.wastedSeconds()),
                    Unit.COUNT.format(work.peakRunning()),
                    Unit.COUNT.format(work.peakIdle()),
                    Unit.SHARE.format(daemon.work().usualDuty()),
                    Unit.SHARE.format(daemon.work().busiestDuty()),
                    Unit.TIMES.format(work.leastHeadroom())));
        }
        List<String> lines = new ArrayList<>(table.toString().lines().toList());
        if (worked.size() > ROWS) {
            lines.add(worked.size() - ROWS + " more did less; -n or --format json has them.");
        }
        return Optional.of(new Document.Figure(lines));
    }
}
