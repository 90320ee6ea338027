package scheddtop.show.report;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.load.Cause;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.PointInTime;
import scheddtop.text.Printable;
import scheddtop.text.Unit;

/** The first screen as plain text: the table of daemons, the hot spots of each busy one, and the findings. */
public final class TextReport implements Report {
    private static final List<Metric> SCHEDD_COLUMNS = List.of(
            Metrics.DUTY,
            Metrics.RUNNING,
            Metrics.IDLE,
            Metrics.HELD,
            Metrics.UNMATERIALIZED,
            Metrics.TOTALS_AGE,
            Metrics.SUBMIT_RATE,
            Metrics.START_RATE,
            Metrics.REPLY);
    private static final List<Metric> OTHER_COLUMNS =
            List.of(Metrics.DUTY, Metrics.RECENT_DUTY, Metrics.COMMAND_RATE, Metrics.MEMORY, Metrics.REPLY);
    private static final double SMALLEST_SHARE = 0.005;
    private static final int WAITING_WIDTH = 100;
    /** With more daemons than this, the idle ones' hot spots would bury the busy ones'. */
    private static final int FEW = 3;

    private final List<Metric> ownColumns;

    public TextReport(List<Metric> ownColumns) {
        this.ownColumns = ownColumns;
    }

    @Override
    public String render(PoolStatus poolStatus) {
        List<Daemon> daemons =
                poolStatus.daemons().stream().sorted(poolStatus.byTrouble()).toList();
        StringBuilder text = new StringBuilder(time(poolStatus.time()) + "  " + poolStatus.summary() + "\n");
        poolStatus.pools().stream()
                .filter(pool -> !pool.lost().isEmpty())
                .forEach(
                        pool -> line(text, "The collector " + pool.name() + " is not answering: " + pool.lost() + "."));
        text.append('\n').append(table(daemons, poolStatus));
        for (Daemon daemon : daemons) {
            Breakdown breakdown = daemon.breakdown().orElse(null);
            if (breakdown == null) {
                line(text.append('\n'), daemon.id() + ": " + daemon.whyNoBreakdown());
            } else if (daemons.size() <= FEW || Cause.of(breakdown).activity() != null) {
                hotSpots(text.append('\n'), daemon, breakdown, poolStatus.time());
            }
        }
        text.append(poolStatus.current().isEmpty() ? "" : "\n");
        poolStatus
                .current()
                .forEach(finding -> line(text, finding.severity().name() + " " + finding.id() + ": " + finding.text()));
        daemons.forEach(daemon ->
                poolStatus.notesOf(daemon).forEach(note -> line(text, "NOTE " + note.id() + ": " + note.text())));
        for (Daemon daemon : daemons) {
            poolStatus
                    .waitingAt(daemon)
                    .filter(waiting -> !waiting.parts().isEmpty())
                    .ifPresent(waiting -> {
                        line(
                                text.append('\n'),
                                daemon.id() + ": " + waiting.total() + " ("
                                        + waiting.origin().describe(poolStatus.time()) + "):");
                        new WaitingTable(share -> "", WAITING_WIDTH).of(waiting).forEach(row -> line(text, row));
                    });
        }
        return text.append('\n').toString();
    }

    static String time(long millis) {
        return Instant.ofEpochSecond(Math.floorDiv(millis, 1000)).toString();
    }

    private TextTable table(List<Daemon> daemons, PoolStatus poolStatus) {
        long now = poolStatus.time();
        List<Metric> columns = Stream.concat(
                        (daemons.stream().anyMatch(Daemon::isSchedd) ? SCHEDD_COLUMNS : OTHER_COLUMNS).stream(),
                        ownColumns.stream())
                .map(metric -> Metrics.shownFor(metric, daemons))
                .distinct()
                .toList();
        TextTable table = new TextTable(column -> column < 2 || column == columns.size() + 2);
        table.add(row("NAME", "STATE", columns.stream().map(Metric::title), "CAUSE"));
        for (Daemon daemon : daemons) {
            table.add(row(
                    daemon.id().toString(),
                    daemon.state().toString(),
                    columns.stream().map(metric -> metric.unit().format(metric.read(daemon, now))),
                    poolStatus.causeInBrief(daemon)));
        }
        if (daemons.size() > 1) {
            table.add(row(
                    "all",
                    "",
                    columns.stream()
                            .map(metric -> metric.total() == Aggregate.SUM
                                    ? metric.unit()
                                            .format(PointInTime.present(now).total(metric, daemons))
                                    : ""),
                    ""));
        }
        return table;
    }

    private static Stream<String> row(String name, String state, Stream<String> figures, String cause) {
        return Stream.of(Stream.of(name, state), figures, Stream.of(cause)).flatMap(cells -> cells);
    }

    private static void hotSpots(StringBuilder text, Daemon daemon, Breakdown breakdown, long now) {
        String age = daemon.state().answers() ? "" : ", as of " + Unit.AGE.format(daemon.ageSeconds(now)) + " ago";
        line(text, daemon.id() + ": " + breakdown.inWords() + age);
        TextTable table = new TextTable(column -> column == 2);
        breakdown.rows().stream()
                .filter(row -> breakdown.share(row.seconds()) >= SMALLEST_SHARE)
                .forEach(row -> table.add(Stream.of(
                        "  " + Unit.SHARE.format(breakdown.share(row.seconds())),
                        Unit.SECONDS.format(row.seconds()),
                        breakdown.label(row, daemon.poll().identity()))));
        text.append(table);
        breakdown.ofWhich().forEach(sentence -> line(text, "  " + sentence));
    }

    private static void line(StringBuilder text, String line) {
        text.append(Printable.of(line)).append('\n');
    }
}
