package scheddtop.diagnosis.blame;

import java.util.List;
import java.util.Optional;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.stats.LongCall;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.RunsIn;
import scheddtop.sample.topic.ScheddWait;
import scheddtop.text.Shell;
import scheddtop.text.Unit;

/**
 * What a schedd's process was doing while it did not answer, as its own machine saw it.
 *
 * @param doing what follows "it is" in a sentence
 */
public record WaitCause(String doing, Progress progress, Remedy remedy) {
    private static final int CANDIDATES_NAMED = 5;

    public enum Progress {
        /** It works, or is not known not to. */
        WORKING,
        /** It does no work, and goes on when something else does. */
        WAITING,
        /** It will not go on by itself. */
        HALTED
    }

    public boolean isStuck() {
        return progress != Progress.WORKING;
    }

    public boolean isHalted() {
        return progress == Progress.HALTED;
    }

    /** What was last seen, if that was within a silence. */
    public static Optional<WaitCause> during(long from, long to, RuleContext context) {
        return context.daemon()
                .evidence()
                .last(ScheddWait.TOPIC)
                .filter(seen -> seen.time() >= from && seen.time() <= to)
                .map(seen -> of(seen, context));
    }

    private static WaitCause of(Evidence<ScheddWait, ScheddWait.Client> seen, RuleContext context) {
        ScheddWait wait = seen.summary();
        Origin origin = Origin.proc(seen.time());
        String at = wait.peer().isEmpty() ? "" : " at " + wait.peer();
        WaitCause found = switch (wait.kind()) {
            case STOPPED ->
                new WaitCause(
                        "stopped",
                        Progress.HALTED,
                        Remedy.of("Someone sent it SIGSTOP.")
                                .blaming(
                                        Culprit.Kind.PROCESS,
                                        "condor_schedd",
                                        "pid " + wait.pid() + ", stopped",
                                        origin)
                                .curedBy("kill -CONT " + wait.pid(), "lets it go on"));
            case TRACED ->
                new WaitCause(
                        "stopped by a debugger",
                        Progress.HALTED,
                        Remedy.of("Let the debugger go on, or quit it.")
                                .noting("debugger", "pid " + wait.tracerPid(), origin));
            case FILE -> onFile(wait, origin, context);
            case CLIENT -> onClient(wait, seen.items(), origin, context);
            case NAME_SERVER ->
                new WaitCause(
                        "waiting for the name server" + at,
                        Progress.WAITING,
                        Remedy.of("Mend the resolver in /etc/resolv.conf, or run a cache on its machine."));
            case SERVER ->
                new WaitCause(
                        "waiting for a server" + (at.isEmpty() ? " on its own machine" : at),
                        Progress.WAITING,
                        Remedy.of("It made that connection itself, so no client is at fault."));
            case CPU ->
                new WaitCause(
                        "short of CPU",
                        Progress.WORKING,
                        Remedy.of("Other programs on its machine take the time.")
                                .plus(HostBlame.cpu(context)));
            case COMPUTING ->
                new WaitCause(
                        "computing",
                        Progress.WORKING,
                        Remedy.of("It is in one long call; its late answer will tell which."));
            case IDLE ->
                new WaitCause(
                        "idle, so the query does not reach it",
                        Progress.WORKING,
                        Remedy.of("Look at condor_shared_port, and at the SharedPortLog."));
            case UNKNOWN ->
                new WaitCause(
                        "asleep",
                        wait.backlog() > 0 ? Progress.WAITING : Progress.WORKING,
                        Remedy.of(
                                "It cannot be seen from here whether it is idle, or waits for a client, a file or the network."));
        };
        return wait.backlog() == 0
                ? found
                : new WaitCause(
                        found.doing,
                        found.progress,
                        found.remedy.noting("waiting", Unit.count((double) wait.backlog(), "other client"), origin));
    }

    /** While it writes a job's log, the schedd acts as that job's owner. No command of ours ends such a wait for good. */
    private static WaitCause onFile(ScheddWait wait, Origin origin, RuleContext context) {
        Remedy remedy = Remedy.of(
                wait.pipe()
                        ? "That is a named pipe, which nobody reads. Have its owner put a plain file in its place."
                        : "Mend the storage under that file; the schedd goes on as soon as the call returns.");
        if (!wait.path().isEmpty()) {
            remedy = remedy.blaming(Culprit.Kind.FILE, wait.path(), "on which the call does not return", origin);
            if (!wait.pipe()) {
                remedy = remedy.inspecting(
                        "timeout 5 findmnt --target " + Shell.quote(wait.path()), "names its file system");
            }
        }
        if (wait.account().isEmpty()) {
            return new WaitCause("blocked on a file", Progress.WAITING, remedy);
        }
        return new WaitCause(
                "blocked on a file of " + wait.account() + "'s",
                Progress.WAITING,
                remedy.blaming(
                        Culprit.Kind.USER,
                        context.userNamed(wait.account()),
                        "as whom the schedd is using the file",
                        origin));
    }

    private static WaitCause onClient(
            ScheddWait wait, List<ScheddWait.Client> clients, Origin origin, RuleContext context) {
        List<ScheddWait.Client> proven =
                clients.stream().filter(ScheddWait.Client::proven).toList();
        if (proven.size() == 1) {
            return onClient(wait, proven.get(0), origin, context);
        }
        if (wait.certain() && clients.isEmpty() && !wait.peer().isEmpty()) {
            return new WaitCause(
                    "waiting for a client at " + wait.peer(),
                    Progress.WAITING,
                    Remedy.of("Look there for a tool of HTCondor's that is stopped or slow."));
        }
        Remedy remedy = Remedy.of("It cannot be told from here which client that is.");
        for (ScheddWait.Client client : clients.subList(0, Math.min(CANDIDATES_NAMED, clients.size()))) {
            remedy = remedy.noting(
                    "perhaps",
                    ClientBlame.describe(client.program(), client.account(), client.script()) + ", pid " + client.pid()
                            + (client.stopped() ? ", stopped" : ""),
                    origin);
        }
        return new WaitCause(
                wait.certain() ? "waiting for a client" : "asleep, perhaps waiting for a client",
                Progress.WAITING,
                remedy);
    }

    private static WaitCause onClient(ScheddWait wait, ScheddWait.Client client, Origin origin, RuleContext context) {
        Remedy remedy = Remedy.of("The schedd serves nobody else until that client goes on or ends.")
                .blaming(
                        Culprit.Kind.PROCESS,
                        client.program(),
                        "pid " + client.pid() + (client.stopped() ? ", stopped" : "")
                                + (client.script().isEmpty() ? "" : ", started by " + client.script()),
                        origin)
                .blaming(Culprit.Kind.USER, context.userNamed(client.account()), "who runs it", origin);
        if (wait.cluster() > 0) {
            remedy = remedy.blaming(
                    Culprit.Kind.CLUSTER,
                    Long.toString(wait.cluster()),
                    "with " + Unit.count((double) wait.jobsSoFar(), "job") + " submitted so far",
                    new Origin("audit log", origin.time()));
        }
        if (client.stopped()) {
            remedy = remedy.curedBy("kill -CONT " + client.pid(), "lets it finish");
        } else if (client.runsIn() == RunsIn.ITS_OWN || client.runsIn() == RunsIn.CRON) {
            remedy = remedy.curedBy(
                    "kill " + client.pid(), "ends " + client.program() + ", and drops what it has begun");
        }
        return new WaitCause(
                "waiting for a client" + (client.stopped() ? " that is stopped" : ""), Progress.WAITING, remedy);
    }

    /** What the schedd's own machine saw during a long call says more than the kind of call does. */
    public static Remedy behind(LongCall call, RuleContext context) {
        return during(call.start(), call.end(), context)
                .filter(WaitCause::isStuck)
                .map(seen -> Remedy.of("It was " + seen.doing() + ".")
                        .plus(seen.remedy().culpritsOnly()))
                .orElseGet(() -> Remedy.of(hintFor(call)));
    }

    private static String hintFor(LongCall call) {
        if (call.isQueuePass()) {
            return call.row().probe().about().usualCause() + " See "
                    + call.row().probe().about().knob() + ".";
        }
        return switch (call.row().activity()) {
            case SUBMITS, EDITS ->
                "Look for a huge, slow or suspended condor_submit or condor_qedit; the schedd waits for it throughout.";
            case MASS_ACTION -> "Either one command touched very many jobs, or a job's log is on storage that hangs.";
            default -> "One call waited on a client, a file or the network, or had very much to do.";
        };
    }
}
