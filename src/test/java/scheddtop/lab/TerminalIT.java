package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.support.Captures;
import scheddtop.support.Eventually;
import scheddtop.support.FakeDaemon;
import scheddtop.support.Lab;
import scheddtop.support.Run;

/** The finished executable in a real terminal. */
class TerminalIT {
    private static final String FILES =
            Path.of(Captures.file("25-submit-storm")).toAbsolutePath() + "/*.ad";

    @TempDir
    Path directory;

    private Tmux started(String before, String arguments) {
        Tmux tmux = new Tmux(directory);
        tmux.enter("modes=$(stty -g); " + before + " " + Tmux.EXECUTABLE + " " + arguments);
        tmux.shows("CAUSE", "q quit");
        return tmux;
    }

    private static void isRestored(Tmux tmux) {
        Eventually.check(() -> assertThat(tmux.run("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}")
                        .strip())
                .isEqualTo("0 1 0"));
        Eventually.check(() -> assertThat(tmux.screen().strip()).endsWith("ready>"));
        tmux.enter("echo status $?; [ \"$modes\" = \"$(stty -g)\" ] && echo same' 'modes");
        tmux.shows("same modes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"q", "C-c"})
    void quittingGivesTheTerminalBack(String key) {
        try (Tmux tmux = started("", "--demo --mouse")) {
            tmux.shows("recording");
            tmux.run("send-keys", key);
            isRestored(tmux);
            tmux.shows("status 0");
        }
    }

    @Test
    void soDoesSigterm() {
        try (Tmux tmux = started("", FILES)) {
            tmux.program().destroy();
            isRestored(tmux);
        }
    }

    @Test
    void soDoesAnException() throws IOException {
        Path copy = Files.copy(Path.of(Tmux.EXECUTABLE), directory.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        try (Tmux tmux = new Tmux(directory)) {
            tmux.enter("modes=$(stty -g); ./copy " + FILES);
            tmux.shows("CAUSE", "q quit");
            // The classes that its first key needs are now gone. It may die before that key, which then does the shell
            // no harm.
            Files.write(copy, new byte[0]);
            tmux.run("send-keys", "Right");
            isRestored(tmux);
            assertThat(tmux.run("capture-pane", "-p", "-S", "-"))
                    .contains("this is a bug in scheddtop")
                    .containsPattern("status [1-9]");
        }
    }

    @Test
    void soDoesTheDeathOfTheJvm() throws IOException {
        try (Tmux tmux = new Tmux(directory)) {
            tmux.enter("ulimit -c 0; modes=$(stty -g); " + Tmux.EXECUTABLE + " " + FILES);
            tmux.shows("CAUSE", "q quit");
            Run.process(Map.of(), "kill", "-SEGV", Long.toString(tmux.program().pid()));
            isRestored(tmux);
            assertThat(tmux.run("capture-pane", "-p", "-S", "-"))
                    .contains("scheddtop: Java crashed")
                    .containsPattern("status [1-9]");
        }
    }

    /** A full pipe on standard error holds up the report of a crash, and the screen's thread runs on meanwhile. */
    @Test
    void aProcessThatIsSlowToEndDoesNotTakeTheTerminalAgain() throws IOException {
        Path copy = Files.copy(Path.of(Tmux.EXECUTABLE), directory.resolve("copy"));
        String java = ProcessHandle.current().info().command().orElseThrow();
        try (Tmux tmux = new Tmux(directory)) {
            tmux.enter("modes=$(stty -g); { head -c 65536 /dev/zero; " + java + " -jar copy " + FILES
                    + " 2>&1 >/dev/tty; } | { while [ -s copy ]; do sleep 0.1; done; sleep 2; cat >report; }");
            tmux.shows("CAUSE", "q quit");
            Files.write(copy, new byte[0]);
            tmux.run("send-keys", "Right");
            isRestored(tmux);
            assertThat(directory.resolve("report")).content().contains("this is a bug in scheddtop");
        }
    }

    @Test
    void aRecordingThatCannotGrowStopsWhileTheScreenGoesOn() throws IOException {
        try (Lab lab = Lab.up(25, 1, "stock");
                Tmux tmux = started("ulimit -f 40;", "-p " + lab.collector() + " -d 0.1 --record r.rec")) {
            tmux.shows("r.rec stopped");
            lab.signal("ap1", "STOP");
            tmux.shows("condor_schedd");
            assertThat(Run.of(directory.resolve("r.rec").toString(), "--format", "json")
                            .daemon()
                            .get("dutyCycle")
                            .isNumber())
                    .isTrue();
        }
    }

    @Test
    void suspendingAndResumingAndResizing() {
        try (Tmux tmux = started("", FILES)) {
            tmux.run("send-keys", "C-z");
            tmux.shows("Stopped");
            isRestored(tmux);
            tmux.enter("fg");
            tmux.shows("submits: labuser1");
            tmux.run("resize-window", "-x", "20", "-y", "5");
            tmux.shows("Too small");
            tmux.run("resize-window", "-x", "200", "-y", "50");
            tmux.shows("SUBMIT/s", "Busy time by cause");
        }
    }

    @Test
    void aDroppedLinkEndsTheProcessEvenWithoutSighup() {
        ProcessHandle program;
        try (Tmux tmux = started("trap '' HUP;", FILES)) {
            program = tmux.program();
            assertThat(program.info().command()).get().asString().endsWith("java");
        }
        assertThat(program.info().command()).isEmpty();
    }

    @Test
    void aLocaleWithoutUtf8GetsAsciiAndAdsMayComeThroughAPipe() {
        try (Tmux tmux = started("cat " + FILES + " | LANG=C", "-")) {
            tmux.run("send-keys", "3");
            tmux.shows("Busy time by cause");
            assertThat(tmux.screen()).matches("\\p{ASCII}*");
        }
    }

    @Test
    void aLivePoolIsShownSavedAndReplayed() throws IOException {
        try (Lab lab = Lab.up(25, 2, "stock");
                Tmux tmux = started("", "-p " + lab.collector())) {
            tmux.shows("2 access points", "every 5 s", ", busy 0.0");
            tmux.run("send-keys", "-", "5");
            tmux.shows("every 3 s", "of 8 cores");
            lab.signal("ap2", "STOP");
            tmux.run("send-keys", "1");
            tmux.shows("condor_schedd");
            tmux.run("send-keys", "S");
            tmux.shows("Saved scheddtop-");
            tmux.run("send-keys", "q");
            isRestored(tmux);
            tmux.enter(Tmux.EXECUTABLE + " scheddtop-*.rec");
            tmux.shows("at its end", "condor_schedd");
        }
    }

    @Test
    void aPoolThatCannotBeReachedLeavesOneLineBehind() throws IOException {
        FakeDaemon closed = FakeDaemon.answering(List::of);
        closed.close();
        try (Tmux tmux = new Tmux(directory)) {
            tmux.enter("modes=$(stty -g); " + Tmux.EXECUTABLE + " -p '" + closed.address() + "'");
            tmux.shows("scheddtop: cannot list the pool");
            isRestored(tmux);
            tmux.shows("status 1");
        }
    }

    @Test
    void killEndsAProcessThatWasSentToTheBackground() {
        try (Tmux tmux = started("", FILES)) {
            ProcessHandle program = tmux.program();
            tmux.run("send-keys", "C-z");
            tmux.shows("Stopped");
            tmux.enter("bg; sleep 1; kill %1");
            Eventually.check(() -> assertThat(program.info().command()).isEmpty());
        }
    }

    @Test
    void sigquitPrintsNothingAndAClickWorksFarToTheRight() {
        try (Tmux tmux = started("", FILES + " --mouse")) {
            Lab.signal(tmux.program().pid(), "QUIT");
            tmux.run("resize-window", "-x", "200", "-y", "50");
            tmux.shows("SUBMIT/s");
            int column = tmux.screen().lines().toList().get(3).indexOf("SUBMIT/s") + 3;
            assertThat(column).isGreaterThan(95);
            tmux.run("send-keys", "-l", "\033[<0;" + column + ";4M");
            tmux.shows("SUBMIT/s▼");
            assertThat(tmux.screen()).doesNotContain("Heap", "java.");
        }
    }

    @Test
    void whileOutputIsStoppedTheRecordingGoesOnAndTheScreenResumesAtThePresent() throws IOException {
        try (Lab lab = Lab.up(25, 2, "stock");
                Tmux tmux = started("", "-p " + lab.collector() + " -d 0.1 --record r.rec")) {
            String flow =
                    "import os, sys, termios; termios.tcflow(os.open(sys.argv[1], os.O_RDWR | os.O_NOCTTY), getattr(termios, sys.argv[2]))";
            String terminal = tmux.run("display", "-p", "#{pane_tty}").strip();
            assertThat(Run.process(Map.of(), "python3", "-c", flow, terminal, "TCOOFF")
                            .exit())
                    .isZero();
            Supplier<List<String>> rows = () -> Run.of(
                            directory.resolve("r.rec").toString(), "-n", "ap1", "--all-intervals", "--format", "csv")
                    .out()
                    .lines()
                    .toList();
            int before = rows.get().size();
            lab.signal("ap2", "STOP");
            Eventually.check(() -> assertThat(rows.get()).hasSizeGreaterThan(before + 50));
            assertThat(tmux.screen()).doesNotContain("condor_schedd");
            Run.process(Map.of(), "python3", "-c", flow, terminal, "TCOON");
            tmux.shows("condor_schedd");
        }
    }

    @Test
    void aPlainStartHasTheRecordersPastOnItsCharts() throws IOException {
        try (Lab lab = Lab.up(25, 1, "stock")) {
            Process recorder = new ProcessBuilder(
                            Tmux.EXECUTABLE,
                            "record",
                            directory + "/kept/",
                            "-p",
                            lab.collector(),
                            "-d",
                            "0.3",
                            "--count",
                            "200")
                    .start();
            try {
                Eventually.check(() -> assertThat(
                                Run.of(directory + "/kept", "--format", "json").out())
                        .containsPattern("\"dutyCycle\":\\d"));
                lab.as(
                        "labuser2",
                        "sh",
                        "-c",
                        "(printf 'executable=/bin/true\\nhold=true\\nqueue\\n'; sleep 4) | condor_submit -");
                Eventually.check(() ->
                        assertThat(Run.of("report", directory + "/kept").out()).contains("stall"));
            } finally {
                recorder.destroy();
            }
            try (Tmux tmux = started("SCHEDDTOP_RECORDINGS=kept _CONDOR_COLLECTOR_HOST=" + lab.collector(), "")) {
                tmux.run("send-keys", "6");
                tmux.shows("every 5 s", "stall", "labuser2");
            }
        }
    }
}
