package scheddtop.diagnosis.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Forecast;
import scheddtop.measure.stats.Forecaster;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.topic.HostUsage;
import scheddtop.text.Unit;

/** The figures at the foot of an answer. */
final class Figures {
    private Figures() {}

    /** Those of the schedd's process are of use only in trouble. */
    static List<Remedy.Fact> of(Daemon daemon, boolean troubled, long now) {
        List<Remedy.Fact> figures = new ArrayList<>();
        double age = Metrics.TOTALS_AGE.read(daemon, now);
        if (!Double.isNaN(age)) {
            figures.add(new Remedy.Fact(
                    "jobs",
                    jobs(metric -> metric.read(daemon, now)),
                    new Origin(
                            daemon.liveJobs().isPresent() ? "user records" : "its last count",
                            now - (long) (1000 * age))));
        }
        RunEnds runs = daemon.latestRuns();
        if (runs.ended() > 0) {
            figures.add(new Remedy.Fact("runs", runs.inWords(), originOfAd(daemon, now)));
        }
        if (Forecaster.of(daemon, now) instanceof Forecast.Range room) {
            figures.add(new Remedy.Fact("room", room.sentence(), originOfAd(daemon, now)));
        }
        Host.of(daemon, now)
                .filter(host -> troubled && host.isVisible())
                .ifPresent(host -> figures.addAll(ofProcess(host, daemon)));
        return List.copyOf(figures);
    }

    private static List<Remedy.Fact> ofProcess(Host host, Daemon daemon) {
        HostUsage usage = host.usage();
        Origin origin = Origin.proc(host.time());
        Remedy.Fact size = new Remedy.Fact(
                "schedd",
                "pid " + usage.pid() + ", " + Unit.BYTES.format(usage.residentBytes())
                        + (Double.isNaN(usage.openFiles()) ? "" : ", " + Unit.count(usage.openFiles(), "open file"))
                        + (usage.shadowBytes() > 0 ? ", shadows " + Unit.BYTES.format(usage.shadowBytes()) : ""),
                origin);
        double blocked = host.blockedShare(daemon.history());
        if (!daemon.state().isSteady() || !Double.isFinite(blocked)) {
            return List.of(size);
        }
        return List.of(
                size,
                new Remedy.Fact(
                        "time",
                        Unit.SHARE.format(host.cpuShare()) + " on a CPU, " + Unit.SHARE.format(host.runQueueShare())
                                + " waiting for one, " + Unit.SHARE.format(blocked) + " blocked",
                        origin));
    }

    static String jobs(ToDoubleFunction<Metric> read) {
        return Stream.of(Metrics.RUNNING, Metrics.IDLE, Metrics.HELD)
                .map(metric -> Unit.COUNT.format(read.applyAsDouble(metric)) + " "
                        + metric.title().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    static Origin originOfAd(Daemon daemon, long now) {
        return new Origin("its ad", now - (long) (1000 * daemon.ageSeconds(now)));
    }
}
