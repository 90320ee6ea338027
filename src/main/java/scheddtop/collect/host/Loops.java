package scheddtop.collect.host;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import scheddtop.sample.topic.RunsIn;

/** Works out which process keeps a client coming: an ancestor that has started it, or what led to it, more than once. */
final class Loops {
    /** These serve people, or stand between a person and their work. */
    private static final Pattern SERVICE =
            Pattern.compile("sshd.*|tmux.*|screen|SCREEN|systemd.*|init|supervisord|sudo|su|login|condor_.*");

    /**
     * What repeats one sighting.
     *
     * @param processes the living ones, nearest first; where the loop may not be ended, only the one that has it
     */
    record Loop(List<Ancestry.Member> processes, RunsIn runsIn) {}

    private final Proc proc;
    private final Map<Long, Set<Long>> children = new HashMap<>();
    private final Map<Long, Set<Long>> connections = new HashMap<>();
    private final Map<Long, Optional<RunsIn>> repeaters = new HashMap<>();

    Loops(Proc proc) {
        this.proc = proc;
    }

    /** Every sighting is added before any loop is asked for. */
    void add(Ancestry seen, long connection) {
        List<Ancestry.Member> chain = seen.chain();
        connections
                .computeIfAbsent(chain.get(0).process().pid(), pid -> new HashSet<>())
                .add(connection);
        for (int i = 1; i < chain.size(); i++) {
            children.computeIfAbsent(chain.get(i).process().pid(), pid -> new HashSet<>())
                    .add(chain.get(i - 1).process().pid());
        }
    }

    Loop of(Ancestry seen) {
        List<Ancestry.Member> endable = new ArrayList<>();
        for (Ancestry.Member member : seen.chain()) {
            RunsIn role = repeaters
                    .computeIfAbsent(
                            member.process().pid(),
                            pid -> repeats(member.process()) ? Optional.of(roleOf(member, proc)) : Optional.empty())
                    .orElse(null);
            if (role == RunsIn.ITS_OWN) {
                endable.add(member);
            } else if (role != null) {
                if (endable.isEmpty() && seen.runsIn() == RunsIn.ITS_OWN) {
                    return new Loop(List.of(member), role);
                }
                break;
            }
        }
        return new Loop(endable, seen.runsIn());
    }

    /** One that has merely started several loops side by side repeats nothing, so one of its children must have ended. */
    private boolean repeats(ProcessStat process) {
        Set<Long> started = children.getOrDefault(process.pid(), Set.of());
        boolean again = started.size() >= 2
                && started.stream()
                        .anyMatch(child ->
                                proc.stat(child).filter(ProcessStat::isAlive).isEmpty());
        boolean connectsAgain =
                connections.getOrDefault(process.pid(), Set.of()).size() >= 2
                        && (!process.program().startsWith("condor_")
                                || process.program().equals("condor_python"));
        return (again || connectsAgain)
                && proc.stat(process.pid())
                        .filter(now -> now.isAlive() && now.started() == process.started())
                        .isPresent();
    }

    /** Whether a process may be ended without ending anything else. */
    static RunsIn roleOf(Ancestry.Member member, Proc proc) {
        ProcessStat process = member.process();
        if (member.script().isEmpty() && Scripts.isShell(process.program()) && isInteractive(process, proc)) {
            return RunsIn.LOGIN_SHELL;
        }
        boolean service = member.script().isEmpty()
                && SERVICE.matcher(process.program()).matches()
                && !process.program().equals("condor_python");
        return process.pid() == 1
                        || service
                        || isKeptRunning(process, proc)
                        || !Collections.disjoint(proc.sockets(process.pid()), Connections.listening(proc))
                ? RunsIn.SERVER
                : RunsIn.ITS_OWN;
    }

    /** A service manager would only start it again. */
    private static boolean isKeptRunning(ProcessStat process, Proc proc) {
        String parent = proc.stat(process.parent()).map(ProcessStat::program).orElse("");
        return parent.matches("supervisord|runsv")
                || (parent.equals("systemd")
                        && proc.read(process.pid(), "cgroup").lines().anyMatch(group -> group.endsWith(".service")));
    }

    /** Ending a subshell leaves the prompt. */
    private static boolean isInteractive(ProcessStat shell, Proc proc) {
        List<String> words = proc.commandLine(shell.pid());

        return shell.hasTerminal()
                && !shell.isForkOnly()
                && words.stream().skip(1).noneMatch(word -> word.matches("-\\w*c\\w*"))
                && (words.stream().skip(1).allMatch(word -> word.startsWith("-"))
                        || shell.session() == shell.pid()
                        || words.contains("-i")
                        || words.contains("--rcfile")
                        || words.contains("--init-file"));
    }
}
