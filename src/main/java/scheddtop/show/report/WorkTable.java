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

    /** The duty and the room, which come last, are the whole schedd's. */
    private static final int COLUMNS_OF_A_PERSON = 6;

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
        int columns = summary.user().isPresent() ? COLUMNS_OF_A_PERSON : Integer.MAX_VALUE;
        TextTable table = new TextTable(column -> column == 0);
        table.add(Stream.of("", "JOBS", "JOBS", "TIME", "PEAK", "PEAK", "USUAL", "TOP", "LEAST")
                .limit(columns));
        table.add(Stream.of(
                        Wrapping.cut(summary.user().orElse(""), NAME_COLUMNS),
                        "STARTED",
                        "DONE",
                        "WASTED",
                        "RUNNING",
                        "IDLE",
                        "DUTY",
                        "HOUR",
                        "ROOM")
                .limit(columns));
        List<DaemonSummary> shown = worked.subList(0, Math.min(ROWS, worked.size()));
        shown.forEach(daemon -> table.add(cells(daemon).limit(columns)));
        List<String> lines = new ArrayList<>(table.toString().lines().toList());
        if (worked.size() > ROWS) {
            lines.add(worked.size() - ROWS + " more did less; -n or --format json has them.");
        }
        if (shown.stream().anyMatch(daemon -> daemon.work().total().atLeast())) {
            lines.add("+ is at least: for a time the schedd did not count this person's runs.");
        }
        return Optional.of(new Document.Figure(lines));
    }

    private static Stream<String> cells(DaemonSummary daemon) {
        Work work = daemon.work().total();
        String orMore = work.atLeast() ? "+" : "";
        return Stream.of(
                Wrapping.cut(daemon.id().shortName(), NAME_COLUMNS),
                Unit.COUNT.format(work.started()) + orMore,
                Unit.COUNT.format(work.completed()) + orMore,
                Unit.AGE.format(work.wastedSeconds()) + orMore,
                Unit.COUNT.format(work.peakRunning()),
                Unit.COUNT.format(work.peakIdle()),
                Unit.SHARE.format(daemon.work().usualDuty()),
                Unit.SHARE.format(daemon.work().busiestDuty()),
                Unit.TIMES.format(work.leastHeadroom()));
    }
}
