package scheddtop.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** A real HTCondor pool on loopback, for the length of a test. */
public final class Lab implements AutoCloseable {
    public static final String SCRIPT =
            Path.of("src/test/lab/condor-lab").toAbsolutePath().toString();
    private static final Path HOME = Path.of(System.getenv().getOrDefault("CONDOR_LAB_HOME", "/var/tmp/condor-lab"));

    private final int version;
    private final Path parent;
    private final Path directory;
    private final Thread lastResort = new Thread(this::stop);
    private String collector;

    private Lab(int version) throws IOException {
        this.version = version;
        // The daemons run as another user, and their socket paths must stay short.
        this.parent = Files.createTempDirectory(
                Path.of("/tmp"),
                "lab",
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
        this.directory = parent.resolve("pool");
    }

    /** The directory of a version's tools. Skips the test if the lab is not installed. */
    public static Path tools(int version) {
        Needs.that(
                Files.exists(HOME.resolve(version + "/.ready")) && "root".equals(System.getProperty("user.name")),
                "To run those on a real pool, as root on Debian: src/test/lab/condor-lab install " + version);
        return HOME.resolve(version + "/tools");
    }

    public static Lab up(int version, int schedds, String security, String... configuration) throws IOException {
        return up(Map.of(), version, schedds, security, configuration);
    }

    /** A pool of two schedds whose master is started by root, so that daemons act as each job's owner. */
    public static Lab upAsRoot(int version, String... configuration) throws IOException {
        return up(Map.of("CONDOR_LAB_ROOT", "1"), version, 2, "stock", configuration);
    }

    private static Lab up(
            Map<String, String> environment, int version, int schedds, String security, String... configuration)
            throws IOException {
        tools(version);
        Lab lab = new Lab(version);
        Runtime.getRuntime().addShutdownHook(lab.lastResort);
        Run up = Run.process(
                Run.plus(environment, "CONDOR_LAB_CONFIG", String.join("\n", configuration)),
                SCRIPT,
                "up",
                lab.directory.toString(),
                "" + version,
                "" + schedds,
                security);
        assertThat(up.exit()).as(up.out()).isZero();
        lab.collector = up.out().substring(up.out().lastIndexOf(' ')).strip();
        return lab;
    }

    public String collector() {
        return collector;
    }

    public Path path(String name) {
        return directory.resolve(name);
    }

    /** The environment of a user of this pool who has HTCondor's tools. */
    public Map<String, String> environment() {
        return Map.of(
                "CONDOR_CONFIG",
                path("condor_config").toString(),
                "PATH",
                tools(version) + ":/usr/bin:/bin",
                "HOME",
                "/nonexistent");
    }

    /** Runs scheddtop against this pool, with no HTCondor tool in reach. */
    public Run bare(String... arguments) {
        return Run.of(Stream.concat(Arrays.stream(arguments), Stream.of("-p", collector))
                .toArray(String[]::new));
    }

    /** Runs a program as one of the lab's users, and returns its output. */
    public String as(String user, String... command) {
        Run run = Run.process(Map.of(), command(user, command));
        assertThat(run.exit()).as(run.out()).isZero();
        return run.out().strip();
    }

    /** Starts a program as one of the lab's users. The caller ends it. */
    public Process start(String user, String... command) throws IOException {
        return new ProcessBuilder(command(user, command))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private String[] command(String user, String... command) {
        return Stream.concat(Stream.of(SCRIPT, "run", directory.toString(), user), Arrays.stream(command))
                .toArray(String[]::new);
    }

    public static String[] submission(String schedd, int jobs, String... commands) {
        return Stream.of(
                        Stream.of(
                                "condor_submit",
                                "-name",
                                schedd + "@lab.test",
                                "executable=/bin/sleep",
                                "arguments=300",
                                "transfer_executable=false",
                                "request_memory=16",
                                "request_disk=1024"),
                        Arrays.stream(commands),
                        Stream.of("-file", "/dev/null", "-queue", "" + jobs))
                .flatMap(words -> words)
                .toArray(String[]::new);
    }

    public void submit(String schedd, int jobs, String... commands) {
        as("labuser1", submission(schedd, jobs, commands));
    }

    public String addressOf(String schedd) {
        return as(
                "condorlab",
                "condor_status",
                "-pool",
                "<" + collector + "?alias=lab.test>",
                "-schedd",
                schedd + "@lab.test",
                "-af",
                "MyAddress");
    }

    public void signal(String schedd, String signal) {
        signal(
                Long.parseLong(Run.process(Map.of(), SCRIPT, "pid", directory.toString(), schedd)
                        .out()
                        .strip()),
                signal);
    }

    public static void signal(long pid, String signal) {
        assertThat(Run.process(Map.of(), "sh", "-c", "kill -" + signal + " " + pid)
                        .exit())
                .isZero();
    }

    /** Turns one of the master's daemons, such as SCHEDD2, off or on. */
    public void turn(String onOrOff, String daemon) {
        String master = read("log/.master_address").lines().findFirst().orElseThrow();
        as("condorlab", "condor_" + onOrOff, "-addr", master, "-daemon", daemon);
    }

    public String read(String name) {
        try {
            return Files.readString(path(name), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(lastResort);
        Run down = stop();
        assertThat(down.exit()).as(down.out()).isZero();
    }

    private Run stop() {
        return Run.process(
                Map.of(),
                "sh",
                "-c",
                "\"$0\" down \"$1\" && rm -rf \"$2\"",
                SCRIPT,
                directory.toString(),
                parent.toString());
    }
}
