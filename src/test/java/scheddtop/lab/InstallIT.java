package scheddtop.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.cli.Manuals;
import scheddtop.support.Captures;
import scheddtop.support.Eventually;
import scheddtop.support.FakeDaemon;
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
        assertThat(Run.process(Map.of(), link.toString(), "--version").out())
                .matches("scheddtop \\d+\\.\\d+\\.\\d+ \\(([0-9a-f]{7,}|no commit known)\\)\n");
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

    @Test
    void onlyTheCommandCheckIsAPlugin() {
        Function<String, Run> withoutJava = words ->
                Run.process(Map.of(), "sh", "-c", "JAVA_HOME= PATH=/nonexistent \"$0\" " + words, Tmux.EXECUTABLE);
        List<String> taking = Pattern.compile("(?m)^  (-.*) [A-Z]+$")
                .matcher(Run.of("--help-all").out().split("\n\n")[0])
                .results()
                .flatMap(option -> Stream.of(option.group(1).split(", ")))
                .toList();

        assertThat(taking).contains("-n", "--user").allSatisfy(option -> {
            assertThat(withoutJava.apply(option + " check").exit()).as(option).isEqualTo(1);
            assertThat(withoutJava.apply(option + " x check").exit()).as(option).isEqualTo(3);
        });
        assertThat(withoutJava.apply("why check").exit()).isEqualTo(1);
        Run.of("--demo", "-n", "check").failsWith(1, "is named 'check'");
        Run.of("--user", "check", "--nonsense").failsWith(2, "--nonsense");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "record $name/",
                "$name",
                "report $name",
                "--config $name",
                "why --record $name",
                "--demo --output $name"
            })
    void aNameThatTheLocaleCannotSpellGetsOneLine(String words) {
        Run run = Run.process(
                Map.of("LC_ALL", "C"),
                "bash",
                "-c",
                "cd \"$1\"; name=$'d\\303\\251'; \"$0\" " + words,
                Tmux.EXECUTABLE,
                directory.toString());

        assertThat(run.out()).hasLineCount(1).contains("set LC_ALL=C.UTF-8");
    }

    @Test
    void everyBundledLibraryIsNamedWithItsLicence() throws IOException {
        try (ZipFile jar = new ZipFile(Tmux.EXECUTABLE)) {
            String notice = new String(
                    jar.getInputStream(jar.getEntry("META-INF/licenses/README.txt"))
                            .readAllBytes(),
                    UTF_8);

            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("META-INF/licenses/LGPL-3.0.txt", "META-INF/licenses/GPL-3.0.txt")
                    .filteredOn(name ->
                            name.endsWith(".class") && !name.startsWith("scheddtop/") && !name.startsWith("META-INF/"))
                    .map(name -> name.replaceFirst("^(com/\\w+/|org/)?(\\w+)/.*", "$2"))
                    .allMatch(library -> notice.contains("\n  " + library));
        }
    }

    @ParameterizedTest
    @CsvSource({"src/A.java,0", ".gitignore,0", "picocli/A.java,1", "dark-theme.properties,1", "src/A.class,1"})
    void ciRefusesAStrayOrCompiledFile(String file, int exit) throws IOException {
        Files.createDirectories(directory.resolve(file).getParent());
        Files.createFile(directory.resolve(file));

        assertThat(Run.process(Map.of(), ".ci/layout", directory.toString()).exit())
                .isEqualTo(exit);
    }

    @Test
    void theSecondRunArchivesTheClassesOfTheFirstForLaterOnes() throws IOException {
        Ad ad = Captures.ad("25-idle/after.ad");
        try (FakeDaemon schedd = FakeDaemon.answering(() -> List.of(ad))) {
            Function<String, Run> pick = options -> Run.process(
                    Map.of(
                            "XDG_CACHE_HOME",
                            directory.toString(),
                            "XDG_CONFIG_HOME",
                            "/nonexistent",
                            "SCHEDDTOP_JAVA_OPTS",
                            options),
                    Tmux.EXECUTABLE,
                    "pick",
                    "-d",
                    "0.1",
                    "--addr",
                    schedd.address());

            assertThat(pick.apply("-Xlog:class+load").out()).contains("PickCommand source: file:");
            assertThat(pick.apply("")).isEqualTo(new Run(0, "ap1@lab.test\n", ""));
            Eventually.check(() -> assertThat(pick.apply("-Xlog:class+load").out())
                    .contains("PickCommand source: shared objects file"));
            assertThat(pick.apply("")).isEqualTo(new Run(0, "ap1@lab.test\n", ""));
        }
    }
}
