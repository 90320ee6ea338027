package scheddtop.collect.condor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs HTCondor's own programs, with a deadline and without a shell. */
public final class Tools {
    private static final int MAX_ERROR_BYTES = 4096;

    private final Map<String, String> environment;
    private final Set<Process> running = ConcurrentHashMap.newKeySet();

    /** How a program ended; {@code errors} is the start of its standard error. */
    record Outcome(boolean timedOut, int status, String errors) {}

    public Tools(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    Map<String, String> environment() {
        return environment;
    }

    Optional<Path> find(String program) {
        return Arrays.stream(environment.getOrDefault("PATH", "").split(":"))
                .filter(directory -> !directory.isEmpty())
                .map(directory -> new File(directory, program))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::toPath)
                .findFirst();
    }

    /** Runs a program, passing on each line of its output; one that prints more than {@code maxBytes} is stopped. */
    Outcome run(Path program, List<String> arguments, Duration timeout, long maxBytes, Consumer<String> lines)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(program.toString()), arguments.stream()).toList());
        builder.environment().clear();
        builder.environment().putAll(environment);
        // Left to itself the tool gives up after a minute, and the next one would queue behind its request.
        builder.environment().put("_CONDOR_QUERY_TIMEOUT", Long.toString(timeout.toSeconds() + 1));
        Process process = builder.redirectInput(new File("/dev/null")).start();
        CompletableFuture<Boolean> timedOut =
                new CompletableFuture<Boolean>().completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS);
        var unused = timedOut.thenRun(() -> stop(process));
        try (BufferedReader output =
                new BufferedReader(new InputStreamReader(new Bounded(process.getInputStream(), maxBytes), UTF_8))) {
            running.add(process);
            CompletableFuture<String> errors =
                    CompletableFuture.supplyAsync(() -> startOfErrors(process), Tools::inBackground);
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                lines.accept(line);
            }

            int status = process.onExit().join().exitValue();
            return new Outcome(
                    timedOut.getNow(false),
                    status,
                    errors.completeOnTimeout("", 1, TimeUnit.SECONDS).join());
        } finally {
            timedOut.complete(false);
            running.remove(process);
        }
    }

    /** The rest is read and dropped, since a program whose pipe is full never ends. */
    private static String startOfErrors(Process process) {
        try (InputStream errors = process.getErrorStream()) {
            byte[] start = errors.readNBytes(MAX_ERROR_BYTES);
            errors.transferTo(OutputStream.nullOutputStream());
            return new String(start, UTF_8).strip();
        } catch (IOException ended) {
            return "";
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "tool errors");
        thread.setDaemon(true);
        thread.start();
    }

    private static void stop(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Stops whatever is still running, so that no program outlives the monitor. */
    public void stopAll() {
        running.forEach(Tools::stop);
    }

    private static final class Bounded extends FilterInputStream {
        private long left;

        Bounded(InputStream in, long limit) {
            super(in);
            this.left = limit;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            left -= count;
            if (left < 0) {
                throw new IOException("its output is too long");
            }
            return count;
        }
    }
}
