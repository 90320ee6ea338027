package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.cli.Manuals;
import scheddtop.support.Needs;
import scheddtop.support.Run;

/** The executable away from the checkout, and what ships beside it. */
class InstallIT {
    @TempDir
    Path directory;

    @Test
    void itRunsThroughALinkFromAPathWithSpaces() throws IOException {
        Path copy = Files.copy(
                Path.of(Tmux.EXECUTABLE),
                Files.createDirectory(directory.resolve("my tools")).resolve("schedd top"),
                StandardCopyOption.COPY_ATTRIBUTES);
        Path link = Files.createSymbolicLink(directory.resolve("link"), copy);
        assertThat(Run.process(Map.of("XDG_CONFIG_HOME", "/nonexistent"), link.toString(), "--demo", "--format", "json")
                        .json()
                        .get("daemons"))
                .hasSize(10);
        assertThat(Run.process(Map.of(), link.toString(), "--version").out()).matches("scheddtop \\d+\\.\\d+\\.\\d+\n");
    }

    @Test
    void nothingIsLoadedFromTheCurrentDirectoryOrTheUsersClassPath() {
        Run run = Run.process(
                Map.of("CLASSPATH", directory.toString(), "SCHEDDTOP_JAVA_OPTS", "-XshowSettings:properties"),
                Tmux.EXECUTABLE,
                "--version");
        assertThat(run.out())
                .containsPattern("java.class.path = \\S.*/target/scheddtop\n")
                .doesNotContain(directory.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_402", "11.0.2", "16"})
    void aJavaThatIsTooOldIsNamed(String version) throws IOException {
        Path java = Files.writeString(
                Files.createDirectory(directory.resolve("bin")).resolve("java"),
                "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
        Run run = Run.process(Map.of("JAVA_HOME", directory.toString()), Tmux.EXECUTABLE);
        assertThat(run.out()).hasLineCount(1).contains("is Java " + version, "17 or later");
        assertThat(run.exit()).isEqualTo(1);
    }

    @Test
    void aJavaThatIsMissingIsNamed() {
        assertThat(Run.process(Map.of("JAVA_HOME", "", "PATH", directory.toString()), Tmux.EXECUTABLE)
                        .out())
                .hasLineCount(1)
                .contains("Java was not found");
    }

    @Test
    void theManualAndTheCompletionsKnowEveryOption() throws IOException {
        Manuals.main(new String[] {directory.toString()});
        assertThat(directory.resolve("man/man1/scheddtop.1"))
                .content()
                .contains("\\-\\-priority\\-port", ".SS pick", "\\-\\-spread");
        String complete = ". \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _scheddtop; echo \"${COMPREPLY[@]}\"";
        String script =
                directory.resolve("bash-completion/completions/scheddtop").toString();
        assertThat(Run.process(Map.of(), "bash", "-c", complete, script, "scheddtop", "--transport", "")
                        .out())
                .isEqualTo("auto native tool\n");
        assertThat(Run.process(Map.of(), "bash", "-c", complete, script, "scheddtop", "pick", "--sp")
                        .out())
                .isEqualTo("--spread\n");
        Needs.program("zsh", "zsh");
        assertThat(Run.process(
                        Map.of(),
                        "zsh",
                        "-n",
                        directory.resolve("zsh/vendor-completions/_scheddtop").toString()))
                .isEqualTo(new Run(0, "", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ulimit -v 1000000", "export JAVA_TOOL_OPTIONS=-XX:+UseG1GC", "export _JAVA_OPTIONS=-Xms512m"})
    void itStartsUnderASitesLimitsAndOptions(String setting) {
        assertThat(Run.process(
                                Map.of("XDG_CONFIG_HOME", "/nonexistent"),
                                "bash",
                                "-c",
                                setting + "; \"$0\" --demo --format json",
                                Tmux.EXECUTABLE)
                        .json()
                        .get("daemons"))
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({"JAVA_HOME= PATH=/nonexistent,Java was not found", "SCHEDDTOP_JAVA_OPTS=-Xnonsense,Java failed"})
    void checkExitsWithThreeWhereJavaCannotRun(String environment, String reason) {
        Run run = Run.process(Map.of(), "sh", "-c", environment + " \"$0\" check 2>/dev/null", Tmux.EXECUTABLE);
        assertThat(run.out()).startsWith("SCHEDDTOP UNKNOWN - " + reason);
        assertThat(run.exit()).isEqualTo(3);
    }

    /** The JVM would ignore a class that had been renamed, and decrypting would become slow without a word. */
    @Test
    void theClassesThatTheLauncherNamesExist() throws IOException {
        assertThat(Pattern.compile("Scaling,([\\w.]+)::")
                        .matcher(Files.readString(Path.of("src/main/sh/launcher.sh")))
                        .results())
                .isNotEmpty()
                .allSatisfy(found -> Class.forName(found.group(1)));
    }
}
