package scheddtop.show.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.diagnosis.waiting.WaitingLine;
import scheddtop.diagnosis.waiting.Whose;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.history.TimeAxis;
import scheddtop.period.DaemonSummary;
import scheddtop.period.Incident;
import scheddtop.period.Period;
import scheddtop.period.PeriodSummary;
import scheddtop.period.SettingChange;
import scheddtop.period.Workload;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.text.Sparkline;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** What happened in a period, to paste into a ticket. It keeps within two screens, and says what it left out. */
public final class PeriodReport {
    private static final int LINES_FOR_INCIDENTS = 31;
    private static final int NAMED = 3;

    /** Less than this would print as 0.0s. */
    private static final double LEAST_SECONDS = 0.05;

    private static final int CHARTS = 5;

    private static final int NAME_COLUMNS = 18;

    private final PeriodSummary summary;
    private final Period period;

    private PeriodReport(PeriodSummary summary) {
        this.summary = summary;
        this.period = summary.period();
    }

    public static Document of(PeriodSummary summary) {
        PeriodReport report = new PeriodReport(summary);
        List<Document.Block> blocks = new ArrayList<>(List.of(new Document.Paragraph(report.verdict())));
        Optional<Document.Block> work = WorkTable.of(summary);
        blocks.addAll(report.incidents(
                LINES_FOR_INCIDENTS - work.map(Document::height).orElse(0L)));
        blocks.addAll(report.waiting());
        if (summary.workload().seconds() > 0) {
            blocks.add(report.chart());
        }
        work.ifPresent(blocks::add);
        blocks.add(report.totals());
        return new Document(List.copyOf(blocks));
    }

    static String verdict(PeriodSummary summary) {
        return new PeriodReport(summary).verdict();
    }

    private String verdict() {
        return incidentsInBrief() + gapsInBrief(summary);
    }

    /** A sentence, after a space, on the time that nobody watched; empty if there is none. */
    static String gapsInBrief(PeriodSummary summary) {
        List<Period> gaps = summary.gaps();
        if (gaps.isEmpty()) {
            return "";
        }
        PeriodReport report = new PeriodReport(summary);
        List<String> longest = gaps.stream()
                .sorted(Comparator.comparingLong(Period::millis).reversed())
                .map(gap -> report.time(gap.from()) + " to " + report.time(gap.to()))
                .toList();
        return " Nothing is known of "
                + Unit.AGE.format(gaps.stream().mapToLong(Period::millis).sum() / 1000.0) + ", which was not recorded: "
                + some(longest) + ".";
    }

    private String incidentsInBrief() {
        String whose = summary.user().map(user -> " caused by " + user).orElse("");
        String scope = " from " + period + " " + TimeFormat.zone(period.to());
        List<Incident> all = summary.incidents();
        if (all.isEmpty()) {
            return "No incident" + whose + " at " + counted(summary.daemons().size()) + scope + ".";
        }
        Incident worst = byWeight().get(0).get(0);
        long troubled = all.stream().map(Incident::daemon).distinct().count();
        return Unit.count(all.size(), "incident") + whose + " at "
                + (summary.daemons().size() > 1 ? troubled + " of " : "")
                + counted(summary.daemons().size()) + scope + ". "
                + (all.size() > 1 ? "The worst was at " : "It was at ")
                + worst.daemon().shortName() + (worst.until() > worst.since() ? ", for " + length(worst) : "") + " ("
                + worst.brief() + ").";
    }

    private String counted(int daemons) {
        return Unit.count(
                daemons,
                summary.daemons().stream()
                        .findAny()
                        .map(daemon -> daemon.id().type())
                        .orElse(DaemonType.SCHEDD)
                        .noun());
    }

    /** Incidents that are alike are told once, by the weightiest of them. */
    private List<List<Incident>> byWeight() {
        Comparator<Incident> weightiest = Comparator.<Incident, Severity>comparing(Incident::severity)
                .thenComparingLong(incident -> incident.until() - incident.since())
                .reversed();
        return List.copyOf(summary.incidents().stream()
                .sorted(weightiest)
                .collect(Collectors.groupingBy(
                        incident -> List.of(incident.daemon(), incident.brief()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    }

    private List<Document.Block> incidents(long room) {
        SortedMap<Long, List<Document.Block>> byTime = new TreeMap<>();
        long lines = 0;
        int leftOut = 0;
        for (List<Incident> alike : byWeight()) {
            Document.Block item = item(alike);
            if (lines == 0 || (leftOut == 0 && lines + Document.height(item) <= room)) {
                byTime.computeIfAbsent(alike.get(0).since(), time -> new ArrayList<>())
                        .add(item);
                lines += Document.height(item);
            } else {
                leftOut += alike.size();
            }
        }
        return Stream.concat(
                        byTime.values().stream().flatMap(List::stream),
                        leftOut == 0
                                ? Stream.empty()
                                : Stream.of(new Document.Paragraph(Unit.count(leftOut, "lesser incident")
                                        + " left out; a shorter period, or --format json, has them.")))
                .toList();
    }

    private Document.Block item(List<Incident> alike) {
        Incident incident = alike.get(0);
        String when = incident.until() == incident.since()
                ? "at " + time(incident.since())
                : time(incident.since())
                        + (incident.isOngoing()
                                ? " on, " + length(incident) + " so far"
                                : " to " + time(incident.until()) + ", " + length(incident));
        List<String> lines = new ArrayList<>(List.of(incident.cause().inThePast()));
        incident.blame().culprits().stream()
                .limit(NAMED)
                .forEach(culprit -> lines.add(
                        culprit.kind() + " " + culprit.name() + ", " + Wrapping.cut(culprit.evidence(), 140)));
        if (incident.ids().size() > 1) {
            lines.add("So: "
                    + String.join(", ", incident.ids().subList(1, incident.ids().size())) + ".");
        }
        if (alike.size() > 1) {
            lines.add("This came " + alike.size() + " times in all, from "
                    + time(alike.stream().mapToLong(Incident::since).min().orElseThrow()) + " to "
                    + time(alike.stream().mapToLong(Incident::until).max().orElseThrow()) + ".");
        }
        return new Document.Item(
                incident.daemon().shortName() + ", " + when + ": "
                        + incident.severity() + ", " + incident.cause().id()
                        + (incident.load().isEmpty() || Double.isNaN(incident.peak())
                                ? ""
                                : ", peak " + Unit.SHARE.format(incident.peak()) + " busy"),
                lines);
    }

    /** The largest reasons, at the access point where most jobs waited. */
    private List<Document.Block> waiting() {
        return summary.waiting().entrySet().stream()
                .filter(asked -> asked.getValue().jobs() > 0)
                .max(Comparator.comparingDouble(asked -> asked.getValue().jobs()))
                .map(asked -> {
                    Waiting waiting = asked.getValue();
                    List<String> lines = new ArrayList<>();
                    waiting.lines().stream()
                            .limit(NAMED)
                            .forEach(line -> lines.add(
                                    Unit.COUNT.format(line.jobs()) + " " + Whose.of(line) + ": " + line.text()));
                    double rest = waiting.lines().stream()
                            .skip(NAMED)
                            .mapToDouble(WaitingLine::jobs)
                            .sum();
                    if (rest > 0) {
                        lines.add(Unit.COUNT.format(rest) + " for other reasons, which --format json has");
                    }
                    return List.<Document.Block>of(new Document.Item(
                            asked.getKey().shortName() + ", asked at "
                                    + time(waiting.origin().time()) + ": " + waiting.total(),
                            lines));
                })
                .orElse(List.of());
    }

    /** A line for each daemon in trouble or, where there is none, one for the highest of all. */
    private Document.Block chart() {
        List<DaemonId> troubled = byWeight().stream()
                .map(alike -> alike.get(0).daemon())
                .distinct()
                .limit(CHARTS)
                .toList();
        Map<String, List<DaemonSummary>> rows = new LinkedHashMap<>();
        summary.daemons().stream()
                .filter(daemon -> troubled.contains(daemon.id()))
                .forEach(daemon -> rows.put(daemon.id().shortName(), List.of(daemon)));
        if (rows.isEmpty()) {
            rows.put(
                    summary.daemons().size() == 1
                            ? summary.daemons().get(0).id().shortName()
                            : "highest of all",
                    summary.daemons());
        }
        TimeAxis axis = period.chartAxis();
        TextTable table = new TextTable(column -> true);
        rows.forEach((name, daemons) -> {
            double[] peaks = axis.blank();
            daemons.forEach(daemon ->
                    daemon.samples().forEach(sample -> axis.raise(peaks, sample.from(), sample.to(), sample.duty())));
            table.add(Stream.of(
                    Wrapping.cut(name, NAME_COLUMNS), withSilences(Sparkline.of(peaks, true), daemons, axis)));
        });
        String legend = "busy, 0-100%" + (troubled.isEmpty() ? "" : "; x is no answer")
                + (summary.gaps().isEmpty() ? "" : "; ? is a gap");
        int spare = Math.max(
                2,
                axis.columns()
                        - time(period.from()).length()
                        - time(period.to()).length()
                        - legend.length());
        String ends = time(period.from())
                + " ".repeat(spare / 2)
                + legend
                + " ".repeat(spare - spare / 2)
                + time(period.to());
        table.add(Stream.of("", ends));
        return new Document.Figure(table.toString().lines().toList());
    }

    /** A schedd that was stopped did no work, and must not look idle. Nor may one that nobody watched. */
    private String withSilences(String line, List<DaemonSummary> daemons, TimeAxis axis) {
        StringBuilder marked = new StringBuilder(line);
        for (Period gap : summary.gaps()) {
            for (int column = Math.max(0, axis.columnOf(gap.from() + 1));
                    column <= Math.min(axis.columns() - 1, axis.columnOf(gap.to()));
                    column++) {
                marked.setCharAt(column, '?');
            }
        }
        daemons.stream()
                .flatMap(daemon -> summary.incidentsOf(daemon.id()).stream())
                .flatMap(incident -> incident.findings().stream())
                .filter(finding -> finding.has(Effect.STOPS_ANSWERS))
                .flatMapToInt(silence ->
                        IntStream.rangeClosed(axis.columnOf(silence.since()), axis.columnOf(silence.lastSeen())))
                .filter(column -> column >= 0 && column < axis.columns())
                .forEach(column -> marked.setCharAt(column, 'x'));
        return marked.toString();
    }

    private Document.Block totals() {
        Workload all = summary.workload();
        List<String> lines = new ArrayList<>();
        if (all.seconds() > 0) {
            lines.add("Busy " + seconds(all.busy()) + " of " + seconds(all.seconds()) + " ("
                    + Unit.SHARE.format(all.duty()) + "): " + largest(all.byCause(), Activity::label) + ".");
        } else {
            lines.add("No busy time was measured: that takes two ads of a daemon with runtime statistics.");
        }
        if (all.byUser().values().stream().anyMatch(seconds -> seconds >= LEAST_SECONDS)) {
            lines.add("By user: " + largest(all.byUser(), Identity::account) + ".");
        }
        summary.loads().stream()
                .limit(summary.incidents().isEmpty() ? 1 : 2)
                .forEach(load -> lines.add("No finding, but " + load.daemon().shortName() + " was up to "
                        + Unit.SHARE.format(load.duty()) + " busy from " + time(load.since()) + " for "
                        + Unit.AGE.format((load.until() - load.since()) / 1000.0) + " ("
                        + load.remedy().after(load.cause().what()) + ")."));
        List<String> versions = summary.daemons().stream()
                .flatMap(daemon -> daemon.versions().stream())
                .distinct()
                .toList();
        lines.add((versions.isEmpty() ? "" : "HTCondor " + some(versions) + ". ")
                + events("restart", DaemonSummary::restarts) + " " + events("reconfig", DaemonSummary::reconfigs));
        List<String> changes = new ArrayList<>();
        for (DaemonSummary daemon : summary.daemons()) {
            daemon.configuration()
                    .changes()
                    .forEach((time, settings) -> changes.add(daemon.id().shortName() + " at " + time(time) + " changed "
                            + some(settings.stream()
                                    .map(SettingChange::toString)
                                    .toList()) + "."));
        }
        lines.addAll(changes.subList(0, Math.min(NAMED, changes.size())));
        if (changes.size() > NAMED) {
            lines.add("--format json has " + Unit.count(changes.size() - NAMED, "more change") + " of settings.");
        }
        return new Document.Facts(lines);
    }

    /** The largest parts, and the rest in one, so that they add up. */
    private static <K> String largest(Map<K, Double> sums, Function<K, String> name) {
        double rest = sums.values().stream()
                .skip(NAMED)
                .mapToDouble(Double::doubleValue)
                .sum();
        return sums.entrySet().stream()
                        .limit(NAMED)
                        .map(part -> name.apply(part.getKey()) + " " + seconds(part.getValue()))
                        .collect(joining(", "))
                + (rest >= LEAST_SECONDS ? ", the rest " + seconds(rest) : "");
    }

    private String events(String kind, Function<DaemonSummary, List<Long>> times) {
        List<String> all = summary.daemons().stream()
                .flatMap(daemon ->
                        times.apply(daemon).stream().map(time -> daemon.id().shortName() + " at " + time(time)))
                .toList();
        return all.isEmpty() ? "No " + kind + "." : Unit.count(all.size(), kind) + ": " + some(all) + ".";
    }

    private static String some(List<String> all) {
        return all.stream().limit(NAMED).collect(joining(", "))
                + (all.size() > NAMED ? " and " + (all.size() - NAMED) + " more" : "");
    }

    private static String seconds(double seconds) {
        return (seconds < 100 ? Unit.fixed(seconds, 1) : Unit.COUNT.format(seconds)) + "s";
    }

    private static String length(Incident incident) {
        return Unit.AGE.format((incident.until() - incident.since()) / 1000.0);
    }

    /** The day is given wherever the period has more than one, or the time lies outside it. */
    private String time(long time) {
        boolean oneDay = LongStream.of(period.from(), period.to())
                .allMatch(end -> TimeFormat.date(end).equals(TimeFormat.date(time)));
        return oneDay ? TimeFormat.clock(time) : TimeFormat.dated(time).substring("2026-".length());
    }
}
