package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import scheddtop.support.Eventually;
import scheddtop.support.Needs;
import scheddtop.support.Run;

/** A shell in a real terminal, on a tmux server of its own. */
final class Tmux implements AutoCloseable {
    static final String EXECUTABLE =
            Path.of("target/scheddtop").toAbsolutePath().toString();

    private final Path directory;

    Tmux(Path directory) {
        Needs.program("tmux", "tmux");
        this.directory = directory;
        run(
                "-u",
                "-f",
                "/dev/null",
                "new-session",
                "-d",
                "-x",
                "80",
                "-y",
                "24",
                "-c",
                directory.toString(),
                "env PS1='ready> ' LANG=C.UTF-8 LC_ALL= HOME=. HISTFILE= XDG_CONFIG_HOME= bash --norc");
        shows("ready>");
    }

    String run(String... command) {
        return Run.process(
                        Map.of(),
                        Stream.concat(
                                        Stream.of(
                                                "tmux",
                                                "-S",
                                                directory.resolve("socket").toString()),
                                        Arrays.stream(command))
                                .toArray(String[]::new))
                .out();
    }

    void enter(String line) {
        run("send-keys", line, "Enter");
    }

    String screen() {
        return run("capture-pane", "-p");
    }

    void shows(String... texts) {
        Eventually.check(() -> assertThat(screen()).contains(texts));
    }

    /** The program that the shell started. */
    ProcessHandle program() {
        return shell().children().findAny().orElseThrow();
    }

    private ProcessHandle shell() {
        return ProcessHandle.of(
                        Long.parseLong(run("display", "-p", "#{pane_pid}").strip()))
                .orElseThrow();
    }

    /** Drops the link, and checks that everything on it ends. Until then something may still write to the directory. */
    @Override
    public void close() {
        ProcessHandle server = shell().parent().orElseThrow();
        List<ProcessHandle> started =
                Stream.concat(Stream.of(server), server.descendants()).toList();
        run("kill-server");
        try {
            // A process that has ended, but that nobody has waited for, is alive and has no command.
            Eventually.check(() -> assertThat(started)
                    .allMatch(process -> process.info().command().isEmpty()));
        } finally {
            started.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
