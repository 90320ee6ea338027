package scheddtop.diagnosis;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.stats.LocalProcess;
import scheddtop.sample.Sample;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** The programs and people behind a load of commands, from the schedd's own machine. */
public final class ClientCulprits {
    private static final long LIFE_MILLIS = 30_000;
    private static final double FEWEST_SIGHTINGS = 3;

    private ClientCulprits() {}

    /** Looks among the clients that could be doing one of these things. */
    public static Advice behind(Set<Activity> activities, RuleContext context) {
        Sample.Evidence seen = context.evidence(Topic.CLIENTS, LIFE_MILLIS).orElse(null);
        if (seen == null) {
            return fromAuditLog(activities, context);
        }
        // A program that is none of HTCondor's tools may merely keep a connection open, so it must also come again.
        List<LocalProcess> clients = seen.items()
                .map(LocalProcess::of)
                .filter(client -> client.activity().map(activities::contains).orElse(client.connections() >= 2))
                .toList();
        Origin origin = new Origin(Origin.PROC, seen.time());
        List<LocalProcess> suspects = Suspects.few(clients, LocalProcess::sightings).stream()
                .filter(client -> client.sightings() >= FEWEST_SIGHTINGS)
                .toList();
        double looks = seen.summary().number("Looks");
        return suspects.stream()
                .map(client -> client.tied()
                        ? blame(client, looks, origin, context)
                        : Advice.NONE.noting(
                                "perhaps",
                                describe(client) + ", connected to this machine's HTCondor in " + share(client, looks),
                                origin))
                .reduce(Advice.NONE, Advice::plus)
                .plus(suspects.stream().anyMatch(LocalProcess::tied) ? Advice.NONE : fromAuditLog(activities, context));
    }

    private static Advice blame(LocalProcess client, double looks, Origin origin, RuleContext context) {
        String runs = client.script().isEmpty() || client.script().equals(client.program())
                ? ""
                : "which runs " + client.program() + ", ";
        Advice advice = Advice.NONE
                .blaming(
                        Culprit.Kind.PROCESS,
                        client.script().isEmpty() ? client.program() : client.script(),
                        runs + "connected in " + share(client, looks),
                        origin)
                .blaming(Culprit.Kind.USER, context.userNamed(client.account()), "who runs it", origin);
        return client.scriptPids().isEmpty()
                ? advice
                : advice.running(
                        "kill "
                                + client.scriptPids().stream()
                                        .map(String::valueOf)
                                        .collect(joining(" ")),
                        "ends " + advice.culprits().get(0).brief());
    }

    /** The audit log has every session that writes to the queue, from any machine, and no query. */
    private static Advice fromAuditLog(Set<Activity> activities, RuleContext context) {
        ToDoubleFunction<Ad> work = user -> activities.stream()
                .mapToDouble(activity -> user.numberOr(activity.id(), 0))
                .sum();
        return context.evidence(Topic.AUDIT, LIFE_MILLIS)
                .flatMap(log -> Suspects.one(log.items().toList(), work)
                        .filter(user -> user.number("Sessions") >= 2)
                        .map(user -> Advice.NONE.blaming(
                                Culprit.Kind.USER,
                                user.string("User"),
                                "with " + Unit.count(user.number("Sessions"), "session") + " lately",
                                new Origin("audit log", log.time()))))
                .orElse(Advice.NONE);
    }

    /** Such as "condor_q of user2, started by poll.sh". */
    static String describe(LocalProcess client) {
        return client.program() + " of " + client.account()
                + (client.script().isEmpty() ? "" : ", started by " + client.script());
    }

    private static String share(LocalProcess client, double looks) {
        return Unit.COUNT.format(client.sightings()) + " of " + Unit.count(looks, "look");
    }
}
