package scheddtop.show.report;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.diagnosis.load.Cause;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.Source;
import scheddtop.text.Printable;

/** One row for each daemon and interval. Columns are only ever added at the end. */
public final class CsvReport implements Report {
    private static final List<String> LEADING = List.of(
            "time",
            "name",
            "qualifier",
            "state",
            "source",
            "age_seconds",
            "interval_seconds",
            "busy_seconds",
            "cause",
            "cause_user",
            "cause_share",
            "findings");

    @Override
    public String preamble() {
        return Stream.concat(LEADING.stream(), Metrics.ALL.stream().map(Numbers::nameOf))
                .collect(joining(",", "", "\n"));
    }

    @Override
    public String render(PoolStatus poolStatus) {
        return poolStatus.daemons().stream()
                .map(daemon -> row(daemon, poolStatus))
                .collect(joining());
    }

    private static String row(Daemon daemon, PoolStatus poolStatus) {
        long now = poolStatus.time();
        Optional<Cause> cause = poolStatus.busyWindowOf(daemon).map(BusyWindow::cause);
        Stream<String> leading = Stream.of(
                TextReport.time(now),
                text(daemon.id().name()),
                text(daemon.id().qualifier()),
                daemon.state().toString(),
                daemon.source().map(Source::toString).orElse(""),
                Numbers.plain(daemon.ageSeconds(now)),
                Numbers.plain(daemon.inInterval(Interval::seconds)),
                Numbers.plain(daemon.breakdown().map(Breakdown::busy).orElse(NaN)),
                cause.map(Cause::kind).orElse(""),
                text(cause.map(Cause::user).orElse("")),
                Numbers.plain(cause.map(Cause::share).orElse(NaN)),
                text(poolStatus.findingsOf(daemon).stream().map(Finding::id).collect(joining(" "))));
        return Stream.concat(leading, Metrics.ALL.stream().map(metric -> Numbers.plain(metric.read(daemon, now))))
                .collect(joining(",", "", "\n"));
    }

    /** A leading apostrophe keeps a spreadsheet from running a name as a formula. */
    private static String text(String raw) {
        String text = Printable.of(raw);
        String inert = text.matches("\\s*[-=+@].*") ? "'" + text : text;
        return inert.matches(".*[,;\"].*") ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }
}
