package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scheddtop.support.Eventually;
import scheddtop.support.Lab;
import scheddtop.support.Needs;
import scheddtop.support.Run;

/** One pool over several machines, each in namespaces of its own with no route out. */
class SiteIT {
    private static final String SCRIPT =
            Path.of("src/test/lab/condor-site").toAbsolutePath().toString();

    @TempDir
    static Path parent;

    private static Path site;

    @BeforeAll
    static void start() throws IOException {
        Needs.program("ip", "iproute2");
        // The site uses the lab's accounts, which its first pool makes.
        Lab.up(25, 1, "stock").close();
        Needs.that(
                Run.process(Map.of(), "unshare", "--net", "--pid", "--fork", "true")
                                .exit()
                        == 0,
                "Those on several machines need the right to make namespaces.");
        site = parent.resolve("site");
        script("MASTER_BACKOFF_CONSTANT = 1\nMAX_JOBS_PER_OWNER = 20", "up", site.toString());
        Files.copy(Path.of(Tmux.EXECUTABLE), site.resolve("scheddtop"), StandardCopyOption.COPY_ATTRIBUTES);
        on("desk", "root", "install -o labuser1 -m 600 /mnt/tokens/labuser1 /home/labuser1/.condor/tokens.d/");
    }

    @AfterAll
    static void stop() {
        if (site != null) {
            script("", "down", site.toString());
        }
    }

    private static void script(String configuration, String... arguments) {
        Run run = Run.process(
                Map.of("CONDOR_SITE_CONFIG", configuration),
                Stream.concat(Stream.of(SCRIPT), Stream.of(arguments)).toArray(String[]::new));
        assertThat(run.exit()).as(run.out()).isZero();
    }

    /** Starts one more access point, and waits until the collector lists it. */
    private static void add(String host, String configuration) {
        script(configuration, "add", site.toString(), host, "SCHEDD");
        Eventually.check(() -> assertThat(
                        on("cm", "root", "condor_status -schedd -af Name").out())
                .contains(host));
    }

    private static Run on(String host, String user, String line) {
        return Run.process(Map.of(), SCRIPT, "run", site.toString(), host, user, "bash", "-c", line);
    }

    private static JsonNode why(String host, String user, String arguments) {
        return on(host, user, "/mnt/scheddtop why --format json " + arguments).daemon();
    }

    private static JsonNode finding(JsonNode daemon, String id) {
        return daemon.get("findings")
                .valueStream()
                .filter(finding -> finding.get("id").asText().equals(id))
                .findAny()
                .orElseThrow(
                        () -> new AssertionError("no " + id + " in " + daemon.get("findings") + daemon.get("notes")));
    }

    @Test
    void theWorkstationNamesTheSameCulpritThroughTheCollectorThatAnswers() {
        on("ap1", "labuser2", "condor_submit executable=/bin/sleep hold=true -file /dev/null -queue 20");

        Eventually.check(() -> {
            JsonNode local = why("ap1", "root", "ap1");
            JsonNode remote = why("desk", "labuser1", "ap1 -p ep1.site.test:9000,cm.site.test");

            assertThat(finding(remote, "at-limit").get("culprits").findValuesAsText("name"))
                    .contains("labuser2@site.test")
                    .isEqualTo(finding(local, "at-limit").get("culprits").findValuesAsText("name"));
            assertThat(local.get("host").isObject()).isTrue();
            assertThat(remote.get("host").isNull()).isTrue();
            String reconfig = finding(remote, "at-limit")
                    .get("commands")
                    .valueStream()
                    .map(JsonNode::asText)
                    .filter(command -> command.startsWith("condor_reconfig"))
                    .findAny()
                    .orElseThrow();
            assertThat(reconfig).contains("-pool cm.site.test");
            assertThat(on("ap1", "root", reconfig).exit()).isZero();
        });
    }

    @Test
    void behindABrokerItIsSeenWholeFromItsMachineAndIsUnknownWithoutTheTool() {
        add("ap3", "CCB_ADDRESS = $(COLLECTOR_HOST)");
        Eventually.check(() -> assertThat(on("cm", "root", "condor_status -schedd ap3.site.test -af MyAddress")
                        .out())
                .contains("CCBID"));

        assertThat(why("ap3", "root", "ap3").at("/host/root").asBoolean()).isTrue();
        Run check = on("desk", "labuser1", "PATH=/usr/bin /mnt/scheddtop check -p cm.site.test -n ap3 -d 0.3");
        assertThat(check.out()).startsWith("SCHEDDTOP UNKNOWN").contains("cannot be asked from here");
    }

    @Test
    void anAddressThatLeadsNowhereIsNotTakenForADeadSchedd() {
        add("ap4", "NETWORK_INTERFACE = 127.0.0.1\nENABLE_IPV6 = false");

        assertThat(finding(why("desk", "labuser1", "ap4"), "unresponsive")
                        .get("advice")
                        .asText())
                .contains("NETWORK_INTERFACE")
                .doesNotContain("that it is running");
    }

    /** The two schedds have the same name, and this one has its own pids and its own path for its logs. */
    @Test
    void aCrashOfAnEntryPointInAContainerIsNotTheBatchSchedds() {
        on("ap2", "root", """
            install -d -o condorlab /mnt/ce/{,log,lock,run,spool}
            printf '%s\\n' 'include : /mnt/ap2/condor_config' 'LOCAL_DIR = /srv' 'LOCAL_CONFIG_FILE =' 'MASTER_BACKOFF_CONSTANT = 1' \\
              'DAEMON_LIST = MASTER COLLECTOR SCHEDD' 'SHARED_PORT_PORT = 9619' 'COLLECTOR_HOST = ap2.site.test:9619' 'SCHEDD_DEBUG = D_CAT' >/mnt/ce/config
            CONDOR_CONFIG=/mnt/ce/config setsid -f unshare --pid --fork --mount-proc sh -c 'mount --bind /mnt/ce /srv; condor_master -f' &>/dev/null
            """);
        String entryPoint = "-p ap2.site.test:9619";
        Eventually.check(() -> assertThat(on("ap2", "root", "/mnt/scheddtop why --format json " + entryPoint)
                        .out())
                .contains("\"root\":true"));

        on(
                "ap2",
                "root",
                "kill -SEGV " + why("ap2", "root", entryPoint).at("/host/pid").asLong());

        Eventually.check(() -> assertThat(finding(why("ap2", "root", entryPoint), "crashed")
                        .at("/figures/code")
                        .asInt())
                .isEqualTo(11));
        assertThat(why("ap2", "root", "ap2").get("findings").findValuesAsText("id"))
                .doesNotContain("crashed");
    }
}
