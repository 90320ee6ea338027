package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        tmux.shows("Access points", "q quit");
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

    /** Java's own class loader throws when its file is gone. The JVM's, which the launcher uses, dies. */
    @ParameterizedTest
    @CsvSource({"$JAVA -jar copy,this is a bug in scheddtop", "./copy,scheddtop: Java crashed"})
    void soDoesACrash(String command, String lastWords) throws IOException {
        Path copy = Files.copy(Path.of(Tmux.EXECUTABLE), directory.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        try (Tmux tmux = new Tmux(directory)) {
            tmux.enter("JAVA=" + ProcessHandle.current().info().command().orElseThrow()
                    + "; ulimit -c 0; modes=$(stty -g); " + command + " " + FILES);
            tmux.shows("Access points", "q quit");
            // The classes that its first key needs are now gone. It may die before that key, which then does the shell
            // no harm.
            Files.write(copy, new byte[0]);
            tmux.run("send-keys", "Right");
            isRestored(tmux);
            assertThat(tmux.run("capture-pane", "-p", "-S", "-"))
                    .contains(lastWords)
                    .containsPattern("status [1-9]");
        }
    }

    @Test
    void aRecordingThatCannotGrowStopsWhileTheScreenGoesOn() throws IOException {
        try (Lab lab = Lab.up(25, 1, "stock");
                Tmux tmux = started("ulimit -f 40;", "-p " + lab.collector() + " -d 0.1 --record r.rec")) {
            tmux.shows("r.rec stopped");
            lab.signal("ap1", "STOP");
            tmux.shows("not answering");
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
            tmux.shows("not answering");
            tmux.run("send-keys", "S");
            tmux.shows("Saved scheddtop-");
            tmux.run("send-keys", "q");
            isRestored(tmux);
            tmux.enter(Tmux.EXECUTABLE + " scheddtop-*.rec");
            tmux.shows("at its end", "not answering");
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
}
