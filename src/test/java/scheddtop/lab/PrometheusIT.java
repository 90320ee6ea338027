package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scheddtop.support.Eventually;
import scheddtop.support.Lab;
import scheddtop.support.Needs;
import scheddtop.support.Run;

/** The rules and the dashboard, against a real Prometheus that scrapes a node exporter which reads our file. */
class PrometheusIT {
    private static final Path SHIPPED = Path.of("src/main/monitoring").toAbsolutePath();

    @TempDir
    Path directory;

    private final List<Process> started = new ArrayList<>();

    private void start(String... command) throws IOException {
        started.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve(started.size() + ".log").toFile())
                .start());
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void theRulesFireWhenTheyShouldAndNotOtherwise() {
        Needs.program("promtool", "prometheus");
        Run run = Run.process(Map.of(), "promtool", "test", "rules", "src/test/resources/alerts-test.yml");
        assertThat(run.exit()).as(run.out()).isZero();
    }

    @Test
    void everyQueryHasAnAnswerOnALoadedPool() throws IOException {
        Needs.program("prometheus", "prometheus");
        Needs.program("prometheus-node-exporter", "prometheus-node-exporter");
        String exporter = freeAddress();
        String server = freeAddress();
        Files.writeString(directory.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: [%s/alerts.yml]
                scrape_configs: [{job_name: node, static_configs: [{targets: ["%s"]}]}]
                """.formatted(SHIPPED, exporter));
        try (Lab lab = Lab.up(25, 3, "stock", "SCHEDD2.MAX_JOBS_RUNNING = 0", "SCHEDD_INTERVAL = 2")) {
            start(
                    "prometheus-node-exporter",
                    "--web.listen-address=" + exporter,
                    "--collector.disable-defaults",
                    "--collector.textfile",
                    "--collector.textfile.directory=" + directory);
            start(
                    "prometheus",
                    "--web.listen-address=" + server,
                    "--config.file=" + directory.resolve("prometheus.yml"),
                    "--storage.tsdb.path=" + directory.resolve("data"));
            start(
                    Tmux.EXECUTABLE,
                    "-p",
                    lab.collector(),
                    "-d",
                    "1",
                    "--count",
                    "120",
                    "--format",
                    "prometheus",
                    "--output",
                    directory.resolve("scheddtop.prom").toString());
            lab.submit("ap1", 400, "arguments=1");
            lab.submit("ap2", 1);
            lab.signal("ap3", "STOP");
            lab.submit("ap1", 2_000, "hold=true");

            // A rule's comparison is left off, as it would hide whether its series exist.
            Stream<String> rules = Pattern.compile("expr: (?:absent\\((.*)\\)|(.*) (?:==|>=?) \\d+)")
                    .matcher(Files.readString(SHIPPED.resolve("alerts.yml")))
                    .results()
                    .map(found -> found.group(found.group(1) == null ? 2 : 1));
            JsonNode dashboard = new ObjectMapper()
                    .readTree(SHIPPED.resolve("dashboard.json").toFile());
            List<String> queries = Stream.concat(rules, dashboard.findValuesAsText("expr").stream())
                    .map(query -> query.replace("$name", ".*").replace("$__rate_interval", "30s"))
                    .toList();
            assertThat(queries).hasSizeGreaterThan(20);
            queries.forEach(query -> Eventually.check(
                    () -> assertThat(Run.process(Map.of(), "promtool", "query", "instant", "http://" + server, query)
                                    .out())
                            .as(query)
                            .contains(" => ")));
            Eventually.check(
                    () -> assertThat(Run.process(Map.of(), "promtool", "query", "instant", "http://" + server, "ALERTS")
                                    .out())
                            .contains("ScheddIsDown", "ScheddIsInCriticalTrouble"));
        }
    }
}
