package scheddtop.show.report;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.State;
import scheddtop.text.Printable;

/** The one line and the exit code of a monitoring plugin. */
public record CheckResult(Status status, String line) {
    private static final int FINDINGS_NAMED = 3;

    /** In the order of their exit codes. */
    public enum Status {
        OK,
        WARNING,
        CRITICAL,
        UNKNOWN
    }

    public static CheckResult unknown(String reason) {
        return of(Status.UNKNOWN, reason, "");
    }

    public static CheckResult of(PoolStatus poolStatus, Map<Threshold, Double> thresholds) {
        List<Finding> findings =
                poolStatus.current().stream().filter(Finding::isActive).toList();
        Stream<String> unheard = poolStatus.daemons().stream()
                .filter(daemon -> !isMeasured(daemon)
                        && poolStatus.findingsOf(daemon).stream().noneMatch(Finding::isActive))
                .map(daemon -> daemon.id().shortName() + whyUnmeasured(daemon, poolStatus.time()));
        Stream<String> lost = poolStatus.pools().stream()
                .filter(pool -> !pool.lost().isEmpty())
                .map(pool -> "The collector " + pool.name() + " is not answering.");
        List<String> problems = Stream.of(
                        findings.stream()
                                .sorted(Comparator.comparing(
                                        finding -> finding.explainedBy().isPresent()))
                                .map(Finding::evidence),
                        unheard,
                        lost)
                .flatMap(texts -> texts)
                .toList();
        Status status = findings.stream().anyMatch(finding -> finding.severity() == Severity.CRITICAL)
                ? Status.CRITICAL
                : problems.isEmpty() ? Status.OK : Status.WARNING;
        boolean onlyUnasked = status == Status.WARNING
                && findings.isEmpty()
                && problems.size()
                        == poolStatus.daemons().stream()
                                .filter(daemon -> daemon.state() == State.DENIED)
                                .count();
        if (onlyUnasked
                || poolStatus.daemons().stream()
                        .allMatch(daemon -> daemon.state() == State.DENIED
                                || (!isMeasured(daemon)
                                        && !daemon.hasOnlyALateAnswer(poolStatus.time())
                                        && findings.isEmpty()))) {
            status = Status.UNKNOWN;
        }
        // A wait that is too short for a finding is no trouble here.
        String text = (problems.isEmpty() ? poolStatus.count() : poolStatus.summary())
                + problems.stream().limit(FINDINGS_NAMED).collect(joining(" ", problems.isEmpty() ? "" : ". ", ""))
                + (problems.size() > FINDINGS_NAMED ? " And " + (problems.size() - FINDINGS_NAMED) + " more." : "");
        return of(status, text + unknownLimits(poolStatus), performanceData(poolStatus, thresholds));
    }

    /** Its load takes two answers. One that has given them and is now late may yet prove to be merely busy. */
    private static boolean isMeasured(Daemon daemon) {
        return daemon.polls() >= 2;
    }

    private static String whyUnmeasured(Daemon daemon, long now) {
        if (daemon.polls() == 0) {
            return daemon.state() == State.DENIED ? " cannot be asked from here." : " did not answer in time.";
        }
        return daemon.hasOnlyALateAnswer(now)
                ? " answers too slowly to be measured in time."
                : " was not measured, as there was no time for a second sample.";
    }

    private static String unknownLimits(PoolStatus poolStatus) {
        long unknown = poolStatus.daemons().stream()
                .filter(daemon -> daemon.isSchedd()
                        && isMeasured(daemon)
                        && daemon.setting(CondorSetting.MAX_JOBS_SUBMITTED).isEmpty())
                .count();
        return unknown == 0 ? "" : " (MAX_JOBS_SUBMITTED could not be read at " + unknown + ")";
    }

    /** A bar would start the performance data, so text from ads may hold none. */
    private static CheckResult of(Status status, String text, String data) {
        return new CheckResult(
                status,
                Printable.of("SCHEDDTOP " + status + " - "
                        + text.replace("||", "or").replace('|', '/') + (data.isEmpty() ? "" : " | " + data)));
    }

    private static String performanceData(PoolStatus poolStatus, Map<Threshold, Double> thresholds) {
        String dutyLimits = Stream.of(Threshold.SATURATED_WARNING, Threshold.SATURATED_CRITICAL)
                .map(limit -> Numbers.plain(100 * thresholds.getOrDefault(limit, limit.standard())))
                .collect(joining(";"));
        StringJoiner data = new StringJoiner(" ");
        poolStatus.daemons().forEach(daemon -> {
            String name = daemon.id().toString().replaceAll("[^\\w@.-]", "_");
            ToDoubleFunction<Metric> read = metric -> daemon.state().answers() || metric.equals(Metrics.REPLY)
                    ? metric.read(daemon, poolStatus.time())
                    : NaN;
            data.add(datum(name + "_duty", 100 * read.applyAsDouble(Metrics.DUTY), "%") + ";" + dutyLimits + ";0;100");
            data.add(datum(name + "_reply", read.applyAsDouble(Metrics.REPLY), "s"));
            Stream.of(Metrics.RUNNING, Metrics.IDLE, Metrics.HELD)
                    .forEach(metric -> data.add(datum(
                            name + "_" + metric.title().toLowerCase(Locale.ROOT), read.applyAsDouble(metric), "")));
        });
        return data.toString();
    }

    private static String datum(String label, double value, String unit) {
        return "'" + label + "'=" + (isNaN(value) ? "U" : Numbers.plain(value) + unit);
    }

    public int exitCode() {
        return status.ordinal();
    }
}
