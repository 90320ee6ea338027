package scheddtop.diagnosis.blame;

import static java.lang.Double.isNaN;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.topic.AuditedUser;
import scheddtop.sample.topic.ClientKind;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.RunsIn;
import scheddtop.text.Unit;

/** The programs and people behind a load of commands, from the schedd's own machine. */
public final class ClientBlame {
    /** Fewer may be chance. */
    private static final double FEWEST_SIGHTINGS = 6;

    /** Sampling misses the ends of each connection, so half is as near to all of a load as a client is seen to come. */
    private static final double MOST_OF_A_LOAD = 0.5;

    /** Of a client's brief connections, at least this share is seen. */
    private static final double FEWEST_CAUGHT = 0.05;

    private ClientBlame() {}

    /** Blames the few clients that account for the load. Any others are at most candidates. */
    public static Remedy of(ClientLoad load, RuleContext context) {
        Evidence<ClientKind.Scans, ClientKind> seen =
                context.evidence(ClientKind.TOPIC).orElse(null);
        if (seen == null) {
            return fromAuditLog(load, context);
        }
        ToDoubleFunction<ClientKind> part = client -> partOf(load, client, seen.summary());
        List<ClientKind> possible = seen.items().stream()
                .filter(client -> mayCause(load, client, seen.summary()))
                .toList();
        List<ClientKind> suspects = Suspects.few(possible, part).stream()
                .filter(client -> (client.sightings() >= FEWEST_SIGHTINGS || client.connectionsPerSecond() > 0)
                        && part.applyAsDouble(client) >= MOST_OF_A_LOAD / 2)
                .toList();
        Origin origin = Origin.proc(seen.time());
        List<ClientKind> proven =
                suspects.stream().filter(ClientKind::ofThisSchedd).toList();
        if (proven.stream().mapToDouble(part).sum() >= MOST_OF_A_LOAD) {
            return blame(proven, seen.summary(), origin, context);
        }
        Remedy remedy = fromAuditLog(load, context);
        for (ClientKind client : Suspects.few(possible, part)) {
            if (client.sightings() >= FEWEST_SIGHTINGS / 2) {
                remedy = remedy.noting(
                        "perhaps",
                        describe(client.program(), client.account(), client.script()) + ", "
                                + measure(client, seen.summary())
                                + (client.ofThisSchedd() ? "" : " to some daemon of this machine"),
                        origin);
            }
        }
        return remedy.equals(Remedy.NONE) && seen.summary().count() >= FEWEST_SIGHTINGS
                ? Remedy.NONE.noting("clients", "no one program on this machine accounts for that load", origin)
                : remedy;
    }

    /** One connection that merely stays open is no load of many calls, and of none at all unless it is a tool's. */
    private static boolean mayCause(ClientLoad load, ClientKind client, ClientKind.Scans scans) {
        if (client.connections() == 1 && load.callsPerSecond() * scans.seconds() >= FEWEST_SIGHTINGS) {
            return false;
        }
        return load.accounts().test(client.account())
                && activityOf(client.program())
                        .map(load.activities()::contains)
                        .orElse(client.connections() >= 2 || client.connectionsPerSecond() > 0);
    }

    /** How much of a load a client accounts for, by its calls or else by its time connected. */
    private static double partOf(ClientLoad load, ClientKind client, ClientKind.Scans scans) {
        double byTime = client.sightings() / scans.count() / load.share();
        if (client.connectionsPerSecond() > 0) {
            // Many more connections than the schedd has calls must lead to some other daemon. On a busy machine most
            // are missed.
            double byCalls = client.connectionsPerSecond() / load.callsPerSecond();
            return byCalls > 1 / (MOST_OF_A_LOAD * MOST_OF_A_LOAD) || byCalls < FEWEST_CAUGHT
                    ? 0
                    : Math.max(byCalls, Math.min(1, client.briefShare() / load.share()));
        }
        // Where each connection was seen several times, none was missed, and so its calls are known.
        boolean allCounted = client.sightings() >= 2 * client.connections() && scans.seconds() > 0;
        return load.forked() && allCounted
                ? Math.min(byTime, 2 * client.connections() / scans.seconds() / load.callsPerSecond())
                : byTime;
    }

    private static Remedy blame(List<ClientKind> clients, ClientKind.Scans scans, Origin origin, RuleContext context) {
        Remedy remedy = Remedy.NONE;
        List<ClientKind> endable = new ArrayList<>();
        for (ClientKind client : clients) {
            String runs = client.script().isEmpty() || client.script().equals(client.program())
                    ? ""
                    : "which runs " + client.program() + ", ";
            remedy = remedy.blaming(Culprit.Kind.PROCESS, nameOf(client), runs + measure(client, scans), origin)
                    .plus(setting(client, origin, context))
                    .blaming(Culprit.Kind.USER, context.userNamed(client.account()), "who runs it", origin);
            if (!client.loopPids().isEmpty() && (client.runsIn() == RunsIn.ITS_OWN || client.runsIn() == RunsIn.CRON)) {
                endable.add(client);
            }
        }
        if (endable.isEmpty()) {
            return remedy;
        }
        return remedy.curedBy(
                "kill "
                        + endable.stream()
                                .flatMap(client -> client.loopPids().stream())
                                .distinct()
                                .map(String::valueOf)
                                .collect(joining(" ")),
                "ends "
                        + endable.stream()
                                .map(client -> client.script().isEmpty()
                                        ? "the loop around " + client.program()
                                        : new File(client.script()).getName())
                                .distinct()
                                .collect(joining(" and ")));
    }

    /** What the loop is part of. A kill would restart a job or fail a DAG's node, so those are held instead. */
    private static Remedy setting(ClientKind client, Origin origin, RuleContext context) {
        String pids = client.loopPids().stream().map(pid -> "pid " + pid).collect(joining(", "));
        return switch (client.runsIn()) {
            case ITS_OWN ->
                client.starter().isEmpty()
                        ? Remedy.NONE
                        : Remedy.NONE.noting(
                                "parent",
                                client.starter() + ", pid " + client.starterPid()
                                        + ", started it, and is the one to end if it comes back",
                                origin);
            case CRON ->
                Remedy.NONE.noting(
                        "cron",
                        "started it, and will again until " + client.account() + "'s entry for it goes",
                        origin);
            case LOGIN_SHELL ->
                Remedy.NONE.noting(
                        "typed",
                        "at " + client.account() + "'s shell, " + pids
                                + (isNaN(client.terminal()) ? "" : ", on pts/" + (long) client.terminal())
                                + "; Ctrl-C there ends it",
                        origin);
            case SERVER ->
                Remedy.NONE.noting(
                        "server",
                        pids + " is a server or a service, so ask " + client.account() + " to stop the loop in it",
                        origin);
            case JOB ->
                client.cluster() == 0
                        ? Remedy.NONE.noting("job", "it is part of a job that runs on this machine, " + pids, origin)
                        : JobBlame.cluster(
                                        client.cluster(),
                                        client.account(),
                                        "in whose job " + client.cluster() + "." + client.job() + " it runs",
                                        origin,
                                        context)
                                .curedBy(
                                        ToolLines.of("condor_hold", context, client.cluster() + "." + client.job()),
                                        "stops that job, until it is released");
            case DAG -> client.cluster() == 0 ? Remedy.NONE : inDag(client, origin, context);
        };
    }

    private static Remedy inDag(ClientKind client, Origin origin, RuleContext context) {
        if (client.loopPids().isEmpty()) {
            return JobBlame.cluster(
                    client.cluster(), client.account(), "the DAG that makes those calls", origin, context);
        }
        return JobBlame.cluster(client.cluster(), client.account(), "the DAG whose script that is", origin, context)
                .curedBy(
                        ToolLines.onCluster(client.cluster(), "condor_hold", context),
                        "pauses the DAG; its nodes run on");
    }

    /** The audit log has every session that writes to the queue, from any machine, and no query. */
    private static Remedy fromAuditLog(ClientLoad load, RuleContext context) {
        Set<Activity> activities = load.activities();
        ToDoubleFunction<AuditedUser> work =
                user -> (double) ((activities.contains(Activity.SUBMITS) ? user.submits() : 0)
                        + (activities.contains(Activity.EDITS) ? user.edits() : 0)
                        + (activities.contains(Activity.MASS_ACTION) ? user.massActions() : 0));
        // Where the load may be queries, the log knows nothing of most of it.
        return Suspects.one(context.items(AuditedUser.TOPIC), work)
                .filter(user -> user.sessions() >= 2
                        && !activities.contains(Activity.QUERIES)
                        && load.accounts().test(Identity.account(user.user())))
                .map(user -> Remedy.NONE.blaming(
                        Culprit.Kind.USER,
                        user.user(),
                        "with " + Unit.count((double) user.sessions(), "session") + " lately",
                        new Origin("audit log", context.timeOf(AuditedUser.TOPIC))))
                .orElse(Remedy.NONE);
    }

    /** What one of HTCondor's tools does to a schedd; nothing for any other program. */
    private static Optional<Activity> activityOf(String program) {
        return Optional.ofNullable(
                switch (program) {
                    case "condor_q", "condor_history", "condor_status" -> Activity.QUERIES;
                    case "condor_submit", "condor_dagman", "condor_submit_d" -> Activity.SUBMITS;
                    case "condor_qedit", "condor_prio" -> Activity.EDITS;
                    case "condor_hold", "condor_release", "condor_rm" -> Activity.MASS_ACTION;
                    default -> null;
                });
    }

    private static String nameOf(ClientKind client) {
        return client.script().isEmpty() ? client.program() : client.script();
    }

    /** Such as "condor_q of user2, started by poll.sh". */
    static String describe(String program, String account, String script) {
        return program + " of " + account + (script.isEmpty() ? "" : ", started by " + script);
    }

    private static String measure(ClientKind client, ClientKind.Scans scans) {
        return client.connectionsPerSecond() > 0
                ? "connecting at least " + Unit.count(client.connectionsPerSecond(), "time") + " a second"
                : "connected " + Unit.SHARE.format(Math.min(1, client.sightings() / scans.count())) + " of the time";
    }
}
