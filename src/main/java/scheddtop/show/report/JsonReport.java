package scheddtop.show.report;

import static java.lang.Double.NaN;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.diagnosis.load.Cause;
import scheddtop.diagnosis.load.Load;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.ProbeRow;
import scheddtop.measure.accounting.ProbeRow.Figure;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.measure.history.History;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Forecast;
import scheddtop.measure.stats.Forecaster;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.Packing;
import scheddtop.measure.stats.Pool;
import scheddtop.measure.stats.PoolSide;
import scheddtop.measure.stats.RunEnds;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.UserFigure;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.sample.Source;
import scheddtop.sample.topic.HostUsage;

/** A status as one line of JSON. Scripts depend on these names: add to them, and never change one. */
public record JsonReport(
        ProbeSelection probes,
        List<Metric> ownColumns,
        @Nullable String user) implements Report {
    @Override
    public String render(PoolStatus poolStatus) {
        return Json.document(
                poolStatus.time(),
                json -> json.objects("daemons", poolStatus.daemons(), daemon -> daemon(json, daemon, poolStatus))
                        .objects("pools", poolStatus.pools(), pool -> {
                            pool(json, pool, poolStatus.time());
                            WaitingJson.ofPool(json, pool, poolStatus);
                        }));
    }

    private void daemon(Json json, Daemon daemon, PoolStatus poolStatus) throws IOException {
        long now = poolStatus.time();
        Optional<Breakdown> breakdown = daemon.breakdown();
        Sample.Failure failure = daemon.failure();
        Interval interval = daemon.interval();
        json.text("name", daemon.id().name())
                .text("qualifier", daemon.id().qualifier())
                .text("type", daemon.id().type().toString())
                .text("version", daemon.version())
                .text("state", daemon.state().toString())
                .text("reason", failure == null ? daemon.whyNoBreakdown() : failure.reason())
                .number("failingSeconds", failure == null ? NaN : (now - failure.since()) / 1000.0)
                .text("source", daemon.source().map(Source::toString).orElse(null))
                .number("ageSeconds", daemon.ageSeconds(now))
                .number("replySeconds", daemon.replySeconds(now))
                .number("stretchedDelaySeconds", daemon.poll().stretchedSeconds())
                .number("intervalSeconds", daemon.inInterval(Interval::seconds))
                .number("busySeconds", breakdown.map(Breakdown::busy).orElse(NaN))
                .number("dutyCycle", Metrics.DUTY.read(daemon, now))
                .number("recentDutyCycle", Metrics.RECENT_DUTY.read(daemon, now))
                .object("jobs", () -> jobs(json, daemon, now))
                .object(
                        "rates",
                        () -> json.number("submits", Metrics.SUBMIT_RATE.read(daemon, now))
                                .number("starts", Metrics.START_RATE.read(daemon, now))
                                .number("exits", Metrics.EXIT_RATE.read(daemon, now)));
        breakdown(
                json,
                breakdown.orElse(new Breakdown(0, 0, List.of(), List.of(), List.of())),
                daemon.poll().identity());
        WaitingJson.ofDaemon(json, poolStatus.waitingAt(daemon).map(all -> user == null ? all : all.about(user)), now);
        json.objects("probes", interval == null ? List.<ProbeRow>of() : probes.rows(interval), row -> probe(json, row))
                .object("cause", poolStatus.busyWindowOf(daemon), busy -> load(json, busy, busy.main(), now))
                .objects(
                        "loads",
                        poolStatus.busyWindowOf(daemon).map(BusyWindow::loads).orElse(List.of()),
                        load -> load(json, poolStatus.busyWindowOf(daemon).orElseThrow(), load, now))
                .object(
                        "forecast",
                        Optional.of(Forecaster.of(daemon, now))
                                .filter(Forecast.Range.class::isInstance)
                                .map(Forecast.Range.class::cast),
                        range -> forecast(json, range))
                .objects(
                        "findings",
                        poolStatus.findingsOf(daemon),
                        finding -> trouble(finding(json, finding), finding, now))
                .objects(
                        "notes",
                        poolStatus.notesOf(daemon),
                        note -> trouble(json.text("id", note.id()).text("text", note.text()), note, now))
                .objects(
                        "users",
                        poolStatus.rankUsers(List.of(daemon)).stream()
                                .filter(one -> user == null || one.isNamed(user))
                                .toList(),
                        one -> user(json, one, now))
                .object(
                        "host",
                        Host.of(daemon, now).filter(Host::isVisible),
                        host -> host(json, host, daemon.history(), now))
                .texts(
                        "outOfReach",
                        daemon.isAskedAbout(now) ? Answer.of(daemon, poolStatus).outOfReach() : List.of())
                .object("pool", () -> poolSide(json, daemon, poolStatus))
                .objects(
                        "submitters",
                        daemon.submitters(),
                        ad -> json.text("name", ad.string("Name"))
                                .number("running", ad.number("RunningJobs"))
                                .number("idle", ad.number("IdleJobs"))
                                .number("held", ad.number("HeldJobs")))
                .object("metrics", () -> {
                    for (Metric metric : Stream.concat(
                                    Metrics.ALL.stream()
                                            .filter(builtIn -> ownColumns.stream()
                                                    .noneMatch(own ->
                                                            Numbers.nameOf(own).equals(Numbers.nameOf(builtIn)))),
                                    ownColumns.stream())
                            .toList()) {
                        json.number(Numbers.nameOf(metric), metric.read(daemon, now));
                    }
                });
    }

    private static void jobs(Json json, Daemon daemon, long now) throws IOException {
        json.number("running", Metrics.RUNNING.read(daemon, now))
                .number("idle", Metrics.IDLE.read(daemon, now))
                .number("held", Metrics.HELD.read(daemon, now))
                .number("removed", Metrics.REMOVED.read(daemon, now))
                .number("total", Metrics.QUEUED.read(daemon, now))
                .number("unmaterialized", Metrics.UNMATERIALIZED.read(daemon, now))
                .number("localRunning", Metrics.LOCAL_RUNNING.read(daemon, now))
                .number("localIdle", Metrics.LOCAL_IDLE.read(daemon, now))
                .number("schedulerRunning", Metrics.SCHEDULER_RUNNING.read(daemon, now))
                .number("schedulerIdle", Metrics.SCHEDULER_IDLE.read(daemon, now))
                .number("ageSeconds", Metrics.TOTALS_AGE.read(daemon, now))
                .text("source", daemon.liveJobs().isPresent() ? "user-records" : "count")
                .number("countAgeSeconds", (now - daemon.totals().countedAt()) / 1000);
    }

    private static void breakdown(Json json, Breakdown breakdown, String identity) throws IOException {
        json.objects(
                        "breakdown",
                        breakdown.rows(),
                        row -> json.text("name", row.probe().title())
                                .text("user", row.probe().user())
                                .number("seconds", row.seconds())
                                .text("kind", row.activity().id())
                                .text("label", breakdown.label(row, identity)))
                .objects(
                        "nested",
                        breakdown.nested(),
                        cost -> json.text("name", cost.probe().title()).number("seconds", cost.seconds()))
                .objects(
                        "commands",
                        breakdown.commands(),
                        command -> json.text("name", command.probe().attribute().substring("DCCommand_".length()))
                                .number("count", command.calls()));
    }

    private static void probe(Json json, ProbeRow row) throws IOException {
        json.text(ProbeRow.ITEM, row.item());
        for (Figure figure : Figure.values()) {
            json.number(figure.name(), row.get(figure));
        }
    }

    private static void load(Json json, BusyWindow busy, Load load, long now) throws IOException {
        Cause cause = load.cause();
        json.text("kind", cause.kind())
                .text("user", cause.user())
                .number("share", cause.share())
                .text("text", busy.sentence(load, Tense.PRESENT))
                .text("advice", load.remedy().text())
                .number("windowSeconds", busy.seconds())
                .texts(
                        "candidates",
                        cause.candidates().stream().map(Activity::id).toList())
                .object("figures", () -> json.number("duty", busy.duty()).number("share", cause.share()))
                .text("explainedBy", load.explainedBy().orElse(null));
        remedy(json, load.remedy(), now);
    }

    static void forecast(Json json, Forecast.Range range) throws IOException {
        json.number("low", range.low())
                .number("high", range.high())
                .text("limitedBy", range.limitedBy())
                .number(
                        "runningJobs",
                        range.memory().map(Forecast.Ceiling::jobs).orElse(NaN))
                .text("text", range.sentence());
    }

    private static void trouble(Json json, Finding finding, long now) throws IOException {
        json.object("figures", () -> {
                    for (Map.Entry<String, Double> figure :
                            finding.trouble().figures().entrySet()) {
                        json.number(figure.getKey(), figure.getValue());
                    }
                })
                .text("explainedBy", finding.explainedBy().map(Finding.Link::id).orElse(null));
        remedy(json, finding.isActive() ? finding.remedy() : finding.remedy().withoutActions(), now);
    }

    static void remedy(Json json, Remedy remedy, long now) throws IOException {
        json.objects(
                        "culprits",
                        remedy.culprits(),
                        culprit -> origin(
                                json.text("kind", culprit.kind().toString())
                                        .text("name", culprit.name())
                                        .text("evidence", culprit.evidence()),
                                culprit.origin(),
                                now))
                .objects(
                        "facts",
                        remedy.facts(),
                        fact -> origin(json.text("label", fact.label()).text("text", fact.text()), fact.origin(), now))
                .text("fix", remedy.fix().map(Remedy.Command::line).orElse(null))
                .texts(
                        "commands",
                        remedy.commands().stream().map(Remedy.Command::line).toList());
    }

    private static void origin(Json json, Origin origin, long now) throws IOException {
        json.text("source", origin.source()).number("ageSeconds", Math.max(0, now - origin.time()) / 1000.0);
    }

    private static void user(Json json, User user, long now) throws IOException {
        json.text("name", user.name())
                .text("source", user.live() ? "user-records" : "submitter-ads")
                .number("ageSeconds", (now - user.countedAt()) / 1000);
        for (UserFigure figure : UserFigure.ALL) {
            json.number(figure.id(), figure.read(user));
        }
        RunEnds runs = user.runs();
        json.object(
                "runs",
                () -> json.number("seconds", runs.seconds())
                        .number("ended", runs.ended())
                        .number("completed", runs.completed())
                        .number("requeued", runs.requeued())
                        .number("held", runs.held())
                        .number("exceptions", runs.exceptions())
                        .number("notStarted", runs.notStarted()));
    }

    private static void host(Json json, Host host, History history, long now) throws IOException {
        HostUsage usage = host.usage();
        json.number("pid", (double) usage.pid())
                .truth("root", usage.root())
                .number("ageSeconds", (now - host.time()) / 1000.0)
                .number("windowSeconds", usage.seconds())
                .number("cpuShare", host.cpuShare())
                .number("cpuWaitShare", host.runQueueShare())
                .number("blockedShare", host.blockedShare(history))
                .number("memoryBytes", usage.residentBytes())
                .number("openFiles", usage.openFiles())
                .number("queryWorkers", usage.workers())
                .number("historyHelpers", usage.helpers())
                .number("helperCores", host.childCores())
                .number("shadowMemoryBytes", usage.shadowBytes())
                .number("spoolFreeBytes", usage.spoolFree())
                .number("queueLogFreeBytes", usage.queueLogFree());
    }

    private static Json finding(Json json, Finding finding) throws IOException {
        return json.text("id", finding.id())
                .text("severity", finding.severity().toString())
                .text("text", finding.text())
                .text("evidence", finding.evidence())
                .text("advice", finding.remedy().text())
                .text("since", TextReport.time(finding.since()))
                .text("until", finding.isActive() ? null : TextReport.time(finding.lastSeen()))
                .truth("easing", !finding.isActive());
    }

    private static void poolSide(Json json, Daemon daemon, PoolStatus poolStatus) throws IOException {
        PoolSide side = PoolSide.of(daemon, poolStatus.pools(), poolStatus.time());
        json.number("shadows", Metrics.SHADOWS.read(daemon, poolStatus.time()))
                .number("claimedSlots", side.slots())
                .number("claimedCores", side.cores())
                .number("notBusySlots", side.notBusy())
                .number("longestNotBusySeconds", side.longestIdleSeconds())
                .number("adAgeSeconds", side.adAgeSeconds())
                .number("updatesLost", side.updatesLost())
                .text("text", side.agreement());
    }

    private static void pool(Json json, Pool pool, long now) throws IOException {
        Optional<Sample.Slots> slots = Optional.ofNullable(pool.allSlots());
        json.text("name", pool.name())
                .text("state", pool.lost().isEmpty() ? "ok" : "unreachable")
                .text("reason", pool.lost())
                .number(
                        "capacityAgeSeconds",
                        slots.map(census -> (now - census.time()) / 1000.0).orElse(NaN))
                .object(
                        "capacity",
                        slots.map(census -> census.census().capacity()),
                        capacity -> capacity(json, capacity));
    }

    private static void capacity(Json json, Capacity all) throws IOException {
        json.number("machines", (double) all.machines())
                .number("slots", (double) all.slots())
                .number("cores", (double) all.cores())
                .number("claimedCores", (double) all.claimedCores())
                .number("memoryMiB", (double) all.memory())
                .number("claimedMemoryMiB", (double) all.claimedMemory())
                .number("measuredSlots", (double) all.measured())
                .number("memoryGivenMiB", (double) all.memoryGiven())
                .number("memoryUsedMiB", (double) all.memoryUsed())
                .number("oversizedSlots", (double) all.oversized())
                .text("text", Packing.spread(all) + " " + Packing.fit(all))
                .objects(
                        "fill",
                        indexes(all.machinesByFill()),
                        i -> json.text("claimed", Capacity.FILL_CLASSES.get(i))
                                .number("machines", all.machinesByFill().get(i).doubleValue()))
                .objects(
                        "free",
                        indexes(all.free()),
                        i -> json.number("fromCores", Capacity.SIZE_CLASSES.get(i))
                                .number("static", (double) all.free().get(i).staticSlots())
                                .number("partitionable", (double)
                                        all.free().get(i).partitionableSlots())
                                .number("cores", (double) all.free().get(i).cores())
                                .number("memoryMiB", (double) all.free().get(i).memory()));
    }

    private static List<Integer> indexes(List<?> list) {
        return IntStream.range(0, list.size()).boxed().toList();
    }
}
