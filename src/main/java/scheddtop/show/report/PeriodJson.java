package scheddtop.show.report;

import java.io.IOException;
import java.util.List;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.period.Incident;
import scheddtop.period.PeriodChange;
import scheddtop.period.PeriodSummary;
import scheddtop.period.SettingChange;
import scheddtop.period.Work;
import scheddtop.period.WorkDone;
import scheddtop.period.Workload;

/** A period, or the change between two, as one line of JSON. Scripts depend on these names: add to them, and never change one. */
public final class PeriodJson {
    private PeriodJson() {}

    public static String of(PeriodSummary summary) {
        return Json.document(
                summary.period().to(), json -> period(json.text("verdict", PeriodReport.verdict(summary)), summary));
    }

    public static String of(PeriodSummary before, PeriodSummary after) {
        List<PeriodChange> changes = PeriodChange.between(before, after);
        return Json.document(
                after.period().to(),
                json -> json.text("verdict", ChangeReport.verdict(changes))
                        .objects("changes", changes, change -> change(json, change))
                        .object("before", () -> period(json, before))
                        .object("after", () -> period(json, after)));
    }

    private static void change(Json json, PeriodChange change) throws IOException {
        json.text("name", change.daemon().name())
                .text("text", change.sentence())
                .number("dutyBefore", change.dutyBefore())
                .number("dutyAfter", change.dutyAfter())
                .texts("ended", change.ended())
                .texts("began", change.began())
                .texts("remaining", change.remaining())
                .objects("settings", change.settings(), setting -> setting(json, setting))
                .objects(
                        "parts",
                        change.parts(),
                        part -> json.text("kind", part.isUser() ? "user" : "cause")
                                .text("name", part.name())
                                .number("before", part.before())
                                .number("after", part.after()));
    }

    private static void period(Json json, PeriodSummary summary) throws IOException {
        json.text("from", TextReport.time(summary.period().from()))
                .text("to", TextReport.time(summary.period().to()))
                .objects("incidents", summary.incidents(), incident -> incident(json, incident))
                .objects(
                        "waiting",
                        List.copyOf(summary.waiting().entrySet()),
                        asked -> WaitingJson.ofPeriod(
                                json.text("name", asked.getKey().name()), asked.getValue()))
                .objects(
                        "gaps",
                        summary.gaps(),
                        gap -> json.text("from", TextReport.time(gap.from())).text("to", TextReport.time(gap.to())));
        workload(json, summary.workload())
                .objects(
                        "daemons",
                        summary.daemons(),
                        daemon -> workload(json.text("name", daemon.id().name()), daemon.workload())
                                .number(
                                        "peakDutyCycle",
                                        daemon.peak(
                                                summary.period().from(),
                                                summary.period().to()))
                                .number("runsEnded", daemon.runs().ended())
                                .number("runsCompleted", daemon.runs().completed())
                                .object("work", () -> work(json, daemon.work()))
                                .objects(
                                        "settingChanges",
                                        List.copyOf(
                                                daemon.configuration().changes().entrySet()),
                                        reconfig -> json.text("time", TextReport.time(reconfig.getKey()))
                                                .objects(
                                                        "settings",
                                                        reconfig.getValue(),
                                                        setting -> setting(json, setting)))
                                .texts("versions", daemon.versions())
                                .texts(
                                        "restarts",
                                        daemon.restarts().stream()
                                                .map(TextReport::time)
                                                .toList())
                                .texts(
                                        "reconfigs",
                                        daemon.reconfigs().stream()
                                                .map(TextReport::time)
                                                .toList()));
    }

    private static void setting(Json json, SettingChange setting) throws IOException {
        json.text("name", setting.name()).text("from", setting.from()).text("to", setting.to());
    }

    private static void work(Json json, WorkDone done) throws IOException {
        Work work = done.total();
        json.number("started", work.started())
                .number("completed", work.completed())
                .number("wastedSeconds", work.wastedSeconds())
                .truth("atLeast", work.atLeast())
                .number("peakRunning", work.peakRunning())
                .number("peakIdle", work.peakIdle())
                .number("usualDutyCycle", done.usualDuty())
                .number("busiestHourDutyCycle", done.busiestDuty())
                .number("leastHeadroom", work.leastHeadroom());
    }

    private static Json workload(Json json, Workload workload) throws IOException {
        return json.number("measuredSeconds", workload.seconds())
                .number("busySeconds", workload.busy())
                .objects(
                        "byCause",
                        List.copyOf(workload.byCause().entrySet()),
                        part -> json.text("kind", part.getKey().id()).number("seconds", part.getValue()))
                .objects(
                        "byUser",
                        List.copyOf(workload.byUser().entrySet()),
                        part -> json.text("name", part.getKey()).number("seconds", part.getValue()));
    }

    private static void incident(Json json, Incident incident) throws IOException {
        json.text("name", incident.daemon().name())
                .text("severity", incident.severity().toString())
                .text("since", TextReport.time(incident.since()))
                .text("until", incident.isOngoing() ? null : TextReport.time(incident.until()))
                .text("cause", incident.load().map(load -> load.cause().kind()).orElse(null))
                .number("peakDutyCycle", incident.peak())
                .objects(
                        "culprits",
                        incident.blame().culprits(),
                        culprit -> json.text("kind", culprit.kind().toString())
                                .text("name", culprit.name())
                                .text("evidence", culprit.evidence()))
                .objects(
                        "findings",
                        incident.findings(),
                        finding -> json.text("id", finding.id())
                                .text("severity", finding.severity().toString())
                                .text("evidence", finding.inThePast())
                                .text(
                                        "explainedBy",
                                        finding.explainedBy()
                                                .map(Finding.Link::id)
                                                .orElse(null))
                                .text("since", TextReport.time(finding.since()))
                                .text("until", finding.isActive() ? null : TextReport.time(finding.lastSeen())));
    }
}
