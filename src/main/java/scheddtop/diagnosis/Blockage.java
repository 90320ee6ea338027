package scheddtop.diagnosis;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.stats.LocalProcess;
import scheddtop.sample.Sample;
import scheddtop.sample.Topic;
import scheddtop.text.Shell;
import scheddtop.text.Unit;

/**
 * What a schedd's process was doing while it did not answer, as its own machine saw it.
 *
 * @param doing what follows "it is" in a sentence
 * @param kind how far it was from working
 */
public record Blockage(String doing, Kind kind, Advice advice) {
    public enum Kind {
        WORKING,
        /** It does no work, and goes on when something else does. */
        WAITING,
        /** It will not go on by itself. */
        HALTED
    }

    public boolean isStuck() {
        return kind != Kind.WORKING;
    }

    public boolean isHalted() {
        return kind == Kind.HALTED;
    }
    /** The latest look, if it fell within a silence. */
    public static Optional<Blockage> during(long from, long to, RuleContext context) {
        return context.daemon()
                .evidence(Topic.WAIT)
                .filter(look -> look.time() >= from && look.time() <= to)
                .map(look -> of(look, context));
    }

    private static Blockage of(Sample.Evidence look, RuleContext context) {
        Ad ad = look.summary();
        Origin origin = new Origin(Origin.PROC, look.time());
        Blockage found = switch (ad.string("Kind")) {
            case "stopped" -> stopped((long) ad.number("Pid"), origin);
            case "traced" ->
                new Blockage(
                        "stopped by a debugger",
                        Kind.HALTED,
                        Advice.of("Let the debugger go on, or quit it.")
                                .noting("debugger", "pid " + (long) ad.number("TracerPid"), origin));
            case "file" -> onFile(ad, origin, context);
            case "client" -> onClient(look, origin, context);
            case "cpu" ->
                new Blockage(
                        "short of CPU",
                        Kind.WORKING,
                        Advice.of("Other programs on its machine take the time.")
                                .plus(cpuUsers(context)));
            case "computing" ->
                new Blockage(
                        "computing",
                        Kind.WORKING,
                        Advice.of("It is in one long call; its late answer will tell which."));
            case "idle" ->
                new Blockage(
                        "idle, so the query does not reach it",
                        Kind.WORKING,
                        Advice.of("Look at condor_shared_port, and at the SharedPortLog."));
            default ->
                new Blockage(
                        "asleep in one call", Kind.WAITING, Advice.of("It waits for a client, a file or the network."));
        };
        double waiting = ad.number("Backlog");
        return waiting >= 1
                ? new Blockage(
                        found.doing,
                        found.kind,
                        found.advice.noting("waiting", Unit.count(waiting, "other client"), origin))
                : found;
    }

    private static Blockage stopped(long pid, Origin origin) {
        return new Blockage(
                "stopped",
                Kind.HALTED,
                Advice.of("Someone sent it SIGSTOP.")
                        .blaming(Culprit.Kind.PROCESS, "condor_schedd", "pid " + pid + ", stopped", origin)
                        .running("kill -CONT " + pid, "lets it go on"));
    }

    /** While it writes a job's log, the schedd acts as that job's owner. */
    private static Blockage onFile(Ad ad, Origin origin, RuleContext context) {
        String path = ad.string("Path");
        String account = ad.string("Account");
        Advice advice = Advice.of("Mend the storage under that file; the schedd goes on as soon as the call returns.");
        if (!path.isEmpty()) {
            advice = advice.blaming(Culprit.Kind.FILE, path, "on which the call does not return", origin);
            advice = ad.number("Pipe") == 1
                    ? advice.running(
                            "cat " + Shell.quote(path) + " >/dev/null",
                            "opens that named pipe, which the schedd waits for")
                    : advice.running("timeout 5 findmnt --target " + Shell.quote(path), "names its file system");
        }
        return account.isEmpty()
                ? new Blockage("blocked on a file", Kind.WAITING, advice)
                : new Blockage(
                        "blocked on a file of " + account + "'s",
                        Kind.WAITING,
                        advice.blaming(
                                Culprit.Kind.USER,
                                context.userNamed(account),
                                "as whom the schedd is using the file",
                                origin));
    }

    private static Blockage onClient(Sample.Evidence look, Origin origin, RuleContext context) {
        List<LocalProcess> clients = look.items().map(LocalProcess::of).toList();
        List<LocalProcess> stopped =
                clients.stream().filter(LocalProcess::stopped).toList();
        List<LocalProcess> likeliest = stopped.isEmpty() ? clients : stopped;
        if (likeliest.size() != 1 || !likeliest.get(0).tied()) {
            String remote = look.summary().string("RemoteClients");
            Advice advice = Advice.of(
                    clients.isEmpty()
                            ? "The client is not on its machine."
                            : "It cannot be told from here which client that is.");
            return new Blockage(
                    look.summary().number("Certain") == 1 ? "waiting for a client" : "asleep in one call",
                    Kind.WAITING,
                    likeliest.stream()
                            .limit(5)
                            .map(client -> Advice.NONE.noting(
                                    "perhaps",
                                    ClientCulprits.describe(client) + ", pid " + client.pid()
                                            + (client.stopped() ? ", stopped" : ""),
                                    origin))
                            .reduce(
                                    remote.isEmpty()
                                            ? advice
                                            : advice.noting("perhaps", "a client at " + remote, origin),
                                    Advice::plus));
        }
        LocalProcess client = likeliest.get(0);
        String what = client.activity().filter(Activity.SUBMITS::equals).isPresent() ? "submit" : "command";
        Advice advice = Advice.of("The schedd serves nobody else until that client goes on or ends.")
                .blaming(
                        Culprit.Kind.PROCESS,
                        client.program(),
                        "pid " + client.pid() + (client.stopped() ? ", stopped" : "")
                                + (client.script().isEmpty() ? "" : ", started by " + client.script()),
                        origin)
                .blaming(Culprit.Kind.USER, context.userNamed(client.account()), "who runs it", origin);
        if (look.summary().has("Cluster")) {
            advice = advice.blaming(
                    Culprit.Kind.CLUSTER,
                    Long.toString((long) look.summary().number("Cluster")),
                    "with " + Unit.count(look.summary().number("JobsSoFar"), "job") + " submitted so far",
                    new Origin("audit log", look.time()));
        }
        advice = client.stopped()
                ? advice.running("kill -CONT " + client.pid(), "lets it finish")
                        .running("kill -KILL " + client.pid(), "drops the " + what)
                : advice.running("kill " + client.pid(), "drops the " + what);
        return new Blockage(
                "waiting for a client" + (client.stopped() ? " that is stopped" : ""), Kind.WAITING, advice);
    }

    /** The programs that take the CPU which the schedd is short of. */
    public static Advice cpuUsers(RuleContext context) {
        return context.evidence(Topic.CPU_USERS, 60_000).stream()
                .flatMap(seen -> {
                    Origin origin = new Origin(Origin.PROC, seen.time());
                    return Suspects.few(seen.items().map(LocalProcess::of).toList(), LocalProcess::cores).stream()
                            .map(user -> Advice.NONE
                                    .blaming(
                                            Culprit.Kind.PROCESS,
                                            user.program(),
                                            "using " + Unit.fixed(user.cores(), 1) + " cores",
                                            origin)
                                    .blaming(
                                            Culprit.Kind.USER, context.userNamed(user.account()), "who runs it", origin)
                                    .running(
                                            "renice -n 19 -p "
                                                    + user.scriptPids().stream()
                                                            .map(String::valueOf)
                                                            .collect(joining(" ")),
                                            "makes " + user.program() + " give way"));
                })
                .reduce(Advice.NONE, Advice::plus);
    }
}
