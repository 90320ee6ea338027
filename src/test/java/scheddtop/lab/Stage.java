package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import scheddtop.support.Incident;
import scheddtop.support.Lab;
import scheddtop.support.Run;

/** A real pool with the standard neighbours, on which incidents are staged and the printed commands are run. */
final class Stage implements AutoCloseable {
    private static final Pattern KILL = Pattern.compile("kill(?: -[A-Z]+)?((?: \\d+)+)");

    private final Lab lab;
    private final List<Process> scripts = new ArrayList<>();

    Stage(List<Incident> incidents) throws Exception {
        this.lab = Lab.upAsRoot(
                incidents.get(0).version(),
                Stream.of(
                                Stream.of("NEGOTIATOR_CYCLE_DELAY = 1", "NEGOTIATOR_MIN_INTERVAL = 1"),
                                incidents.stream().flatMap(incident -> incident.lines("config").stream()),
                                Stream.of("NUM_CPUS = $(NUM_CPUS) + " + (incidents.size() > 1 ? 10 : 2)))
                        .flatMap(lines -> lines)
                        .toArray(String[]::new));
        // Other users must be able to run it, wherever the checkout is.
        Files.copy(Path.of(Tmux.EXECUTABLE), lab.path("scheddtop"), StandardCopyOption.COPY_ATTRIBUTES);
    }

    Lab lab() {
        return lab;
    }

    void stage(Incident incident) throws Exception {
        Map<String, String> environment = environment(incident);
        Run.process(Map.of(), "install", "-d", "-m", "1777", environment.get("work"));
        ProcessBuilder staging = new ProcessBuilder(
                        "setsid",
                        "bash",
                        "-euc",
                        ". \"$0\"\n" + incident.text(),
                        Incident.DIRECTORY.resolve("prelude").toString())
                .redirectErrorStream(true)
                .redirectOutput(lab.path("staging.log").toFile())
                .redirectInput(new File("/dev/null"));
        staging.environment().putAll(environment);
        Process script = staging.start();
        scripts.add(script);
        if (!script.waitFor(4, TimeUnit.MINUTES) || script.exitValue() != 0) {
            throw new AssertionError(incident + " could not be staged: " + lab.read("staging.log"));
        }
    }

    private Map<String, String> environment(Incident incident) {
        return Map.of(
                "LAB",
                Lab.SCRIPT,
                "dir",
                lab.path("").toString(),
                "work",
                lab.path(incident.second() ? "submit/second" : "submit").toString(),
                "base",
                Integer.toString(incident.base()),
                "own",
                incident.ownJobs(),
                "EDITOR",
                "true");
    }

    int newestCluster() {
        return lab.as(
                        "condorlab",
                        "condor_q",
                        "-allusers",
                        "-constraint",
                        "ProcId == 0 || JobStatus == 1",
                        "-af",
                        "ClusterId")
                .lines()
                .mapToInt(Integer::parseInt)
                .max()
                .orElseThrow();
    }

    /** Runs a line as root on the access point would. */
    Run shell(Incident incident, String line) {
        return Run.process(
                environment(incident),
                "timeout",
                "60",
                "bash",
                "-c",
                ". \"$dir/env\"; . \"$0\"; " + line,
                Incident.DIRECTORY.resolve("prelude").toString());
    }

    /** Those of an incident's tests, of one kind, that fail just now. */
    List<String> failing(Incident incident, String kind) {
        return incident.lines(kind).stream()
                .filter(test -> shell(incident, test).exit() != 0)
                .toList();
    }

    /** Runs a printed command, if it touches nothing but this pool and the processes that were started in it. */
    Run obey(String command) {
        Matcher kill = KILL.matcher(command);
        if (kill.matches()) {
            for (String pid : kill.group(1).strip().split(" ")) {
                assertThat(Run.process(
                                        Map.of(),
                                        "sh",
                                        "-c",
                                        "[ ! -s /proc/$0/stat ] && [ ! -e /proc/$0 ] || grep -qs '^State:.Z' /proc/$0/status || grep -qsF \"$1\" /proc/$0/environ",
                                        pid,
                                        lab.path("").toString())
                                .exit())
                        .as("%s is aimed at this pool's processes", command)
                        .isZero();
            }
        } else if (command.matches("(condor_|_CONDOR_COLLECTOR_HOST=).*")) {
            assertThat(command)
                    .containsPattern(
                            "( -pool |COLLECTOR_HOST=)\\S*:" + lab.collector().replaceAll(".*:", ""));
        } else {
            assertThat(command).matches("(\\$\\{EDITOR:-vi}|du|ps|timeout 5 findmnt|tail|grep) .*");
        }
        return shell(Incident.neighbours(), command);
    }

    /** Each question has a session of its own, as a login does. The kernel shares the CPU among sessions. */
    Run ask(Incident incident, String... arguments) {
        Stream<String> via = incident.lines("via").stream().flatMap(line -> Stream.of(line.split(" ")));
        return Run.process(
                lab.environment(),
                Stream.of(
                                Stream.of("setsid", "--wait"),
                                via,
                                Stream.of(lab.path("scheddtop").toString()),
                                Stream.of(arguments))
                        .flatMap(words -> words)
                        .toArray(String[]::new));
    }

    @Override
    public void close() {
        for (Process script : scripts) {
            Run.process(Map.of(), "bash", "-c", "kill -KILL -- -$0", Long.toString(script.pid()));
        }
        // A daemon that is stuck opening a named pipe cannot be stopped, so each is opened once and then removed.
        Run.process(
                Map.of(),
                "bash",
                "-c",
                "for file in \"$0\"/*; do [[ -p $file ]] && { rm \"$file\"; sleep 1; } 3<>\"$file\"; done",
                lab.path("submit").toString());
        lab.close();
    }
}
