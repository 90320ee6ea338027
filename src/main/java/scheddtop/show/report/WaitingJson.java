package scheddtop.show.report;

import static java.lang.Double.NaN;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.waiting.Asked;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.diagnosis.waiting.WaitingLine;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.Pool;
import scheddtop.sample.topic.WaitReason;

/** The JSON of waiting jobs, of DAGs and of a pool's negotiator. */
final class WaitingJson {
    private WaitingJson() {}

    static void ofDaemon(Json json, Optional<Waiting> waiting, long now) throws IOException {
        json.objects("waiting", waiting.map(Waiting::lines).orElse(List.of()), line -> line(json, line, now))
                .number(
                        "waitingAgeSeconds",
                        waiting.map(known -> (now - known.origin().time()) / 1000.0)
                                .orElse(NaN))
                .objects(
                        "holds",
                        waiting.map(Waiting::holds).orElse(List.of()),
                        held -> json.text("user", held.user())
                                .number("cluster", orNull(held.cluster()))
                                .number("dag", orNull(held.dag()))
                                .number("jobs", held.jobs())
                                .number("code", (double) held.code())
                                .text("reason", held.reason()))
                .objects(
                        "dags",
                        waiting.map(Waiting::workflows).orElse(List.of()),
                        dag -> json.number("cluster", (double) dag.cluster())
                                .text("name", dag.name())
                                .text("user", dag.user())
                                .number("subDags", dag.subDags())
                                .number("nodes", dag.nodes())
                                .number("done", dag.done())
                                .number("failed", dag.failed())
                                .number("queued", dag.queued())
                                .number("heldBack", dag.heldBack()))
                .object("asked", waiting.flatMap(Waiting::asked), asked -> asked(json, asked, now));
    }

    static void ofPeriod(Json json, Waiting waiting) throws IOException {
        long time = waiting.origin().time();
        json.text("time", TextReport.time(time)).objects("reasons", waiting.lines(), line -> line(json, line, time));
    }

    private static void line(Json json, WaitingLine line, long now) throws IOException {
        json.text("reason", line.reason().id())
                .number("jobs", line.jobs())
                .truth("queued", line.reason().nature() != WaitReason.Nature.NOT_YET_QUEUED)
                .texts("users", line.users())
                .wholeNumbers("clusters", line.clusters())
                .number("dag", orNull(line.dag()))
                .text("dagName", line.dagName())
                .text("text", line.text());
        JsonReport.remedy(json, line.remedy(), now);
    }

    private static void asked(Json json, Asked asked, long now) throws IOException {
        json.text("id", asked.question().id())
                .text("found", asked.question().found().id())
                .text("text", asked.sentence())
                .objects(
                        "jobs",
                        asked.jobs(),
                        some -> json.text("status", some.status().name().toLowerCase(Locale.ROOT))
                                .number("jobs", some.jobs())
                                .text("example", some.cluster() + "." + some.job())
                                .text("user", some.user())
                                .text("machine", some.machine())
                                .number("seconds", some.seconds())
                                .number("code", (double) some.code())
                                .text("reason", some.reason()));
        JsonReport.remedy(json, asked.remedy(), now);
    }

    static void ofPool(Json json, Pool pool, PoolStatus poolStatus) throws IOException {
        json.object(
                "negotiator",
                pool.negotiation(poolStatus.time()),
                seen -> json.text("name", seen.summary().name())
                        .text(
                                "state",
                                NegotiatorState.of(seen.summary(), poolStatus.daemons())
                                        .toString())
                        .text("contact", seen.summary().contact().name().toLowerCase(Locale.ROOT))
                        .number("ageSeconds", (poolStatus.time() - seen.time()) / 1000.0)
                        .number("secondsSinceCycle", seen.summary().cycleAge())
                        .number("cycleSeconds", seen.summary().duration()));
    }

    private static double orNull(long cluster) {
        return cluster > 0 ? (double) cluster : NaN;
    }
}
