package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scheddtop.support.Incident;
import scheddtop.support.Lab;
import scheddtop.support.Run;

/** Stages each incident on a real pool. With -Dscheddtop.rewriteIncidents, their recordings are made anew. */
class IncidentsIT {
    @ParameterizedTest
    @MethodSource("scheddtop.support.Incident#all")
    @Execution(ExecutionMode.CONCURRENT)
    void anIncidentIsAnswered(Incident incident) throws Exception {
        try (Lab lab = Lab.upAsRoot(incident.version(), incident.lines("config").toArray(String[]::new))) {
            // Other users must be able to run it, wherever the checkout is.
            Files.copy(Path.of(Tmux.EXECUTABLE), lab.path("scheddtop"), StandardCopyOption.COPY_ATTRIBUTES);
            ProcessBuilder staging = new ProcessBuilder(
                            "setsid",
                            "bash",
                            "-euc",
                            ". src/test/incidents/prelude; . \"$0\"",
                            incident.script().toString())
                    .redirectErrorStream(true)
                    .redirectOutput(lab.path("staging.log").toFile())
                    .redirectInput(new File("/dev/null"));
            staging.environment()
                    .putAll(Map.of("LAB", Lab.SCRIPT, "dir", lab.path("").toString()));
            Process script = staging.start();
            try {
                assertThat(script.waitFor(3, TimeUnit.MINUTES) && script.exitValue() == 0)
                        .as(() -> "staging failed: " + lab.read("staging.log"))
                        .isTrue();
                judge(incident, lab);
            } finally {
                Run.process(Map.of(), "bash", "-c", "kill -KILL -- -$0", Long.toString(script.pid()));
                releasePipes(lab);
            }
        }
    }

    /** It mostly waits, so it runs beside the incidents. */
    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aHealthyPoolIsQuietPastEveryShortenedTimer() {
        Lab.tools(25);
        Run soak = Run.process(Map.of(), "setsid", "--wait", "src/tools/soak", "short");
        assertThat(soak.out()).contains("and no finding");
        assertThat(soak.exit()).isZero();
    }

    private static void judge(Incident incident, Lab lab) throws IOException {
        Path recording = lab.path("submit/why.rec");
        Run why = ask(incident, lab, "why", "ap1", "--format", "json", "--record", recording.toString());
        assertThat(why.exit()).as(why.out()).isZero();
        if (Boolean.getBoolean("scheddtop.rewriteIncidents")) {
            Files.copy(recording, incident.recording(), StandardCopyOption.REPLACE_EXISTING);
        }
        incident.isAnsweredBy(why.json());
        for (String codes : incident.lines("check")) {
            Run check = ask(incident, lab, "check", "-d", "2");
            assertThat(codes.split(" ")).as(check.out()).contains(Integer.toString(check.exit()));
        }
        for (String name : incident.lines("pick")) {
            assertThat(ask(incident, lab, "pick", "--constraint", "Name != \"" + name + "@lab.test\"")
                            .out())
                    .contains("no access point is fit");
        }
    }

    /** Each question has a session of its own, as a login does. The kernel shares the CPU among sessions. */
    private static Run ask(Incident incident, Lab lab, String... arguments) {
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

    /** A daemon that is stuck opening a named pipe cannot be stopped, so each is opened once and then removed. */
    private static void releasePipes(Lab lab) {
        Run.process(
                Map.of(),
                "bash",
                "-c",
                "for file in \"$0\"/*; do [[ -p $file ]] && { rm \"$file\"; sleep 1; } 3<>\"$file\"; done",
                lab.path("submit").toString());
    }
}
