package scheddtop.lab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.PoolSide;
import scheddtop.support.Eventually;
import scheddtop.support.Lab;
import scheddtop.support.Run;
import scheddtop.support.Watch;

/** Each finding that a real pool can be made to produce. Thresholds in minutes are lowered to seconds. */
class FindingsIT {
    private static final String[] BRISK = {
        "SCHEDD_INTERVAL = 1",
        "SCHEDD_MIN_INTERVAL = 1",
        "NEGOTIATOR_INTERVAL = 2",
        "NEGOTIATOR_CYCLE_DELAY = 1",
        "NEGOTIATOR_MIN_INTERVAL = 1",
        "UPDATE_INTERVAL = 2"
    };

    private static Lab brisk(int version, int schedds, String... more) throws IOException {
        return Lab.up(
                version,
                schedds,
                "stock",
                Stream.concat(Arrays.stream(BRISK), Arrays.stream(more)).toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void limitsAndThePoolsSide(int version) throws Exception {
        Map<Threshold, Double> thresholds =
                Map.of(Threshold.CLAIMED_IDLE_SECONDS, 2.0, Threshold.STALE_AD_SECONDS, 4.0);
        try (Lab lab = brisk(
                        version,
                        5,
                        "SCHEDD2.MAX_JOBS_RUNNING = 2",
                        "SCHEDD3.CURB_MATCHMAKING = TotalHeldJobs > 100 || TotalIdleJobs > 100",
                        "SCHEDD3.PERIODIC_EXPR_INTERVAL = 1",
                        "SCHEDD4.SCHEDD_INTERVAL = 300",
                        "SCHEDD2.START_SCHEDULER_UNIVERSE = TotalSchedulerJobsRunning < 5");
                Watch watch = new Watch(withIdleJobs(lab), thresholds)) {
            watch.awaitDeltas("ap3");
            lab.submit("ap1", 1, "arguments=0", "keep_claim_idle=120");
            lab.submit("ap2", 3);
            // A policy holds them, because jobs that someone holds on purpose are no surge.
            lab.as("labuser1", "condor_qedit", "-name", "ap3@lab.test", "labuser1", "PeriodicHold", "true");
            lab.submit("ap5", 50_000, "max_idle=5", "requirements=false");

            watch.awaitFinding("ap2", "at-limit", "2 of 2 running jobs");
            watch.awaitFinding("ap3", "held-surge", "to 150");
            watch.awaitFinding("ap3", "curbed", "because TotalHeldJobs > 100 (TotalHeldJobs is 150).");
            watch.awaitFinding("ap4", "stale-ad", "last heard");
            watch.awaitFinding("ap1", "claimed-idle", "1 slot");
            Eventually.check(() -> assertThat(PoolSide.of(
                            watch.daemon("ap2"),
                            watch.now().pools(),
                            watch.now().time()))
                    .extracting(PoolSide::shadows, PoolSide::agreement)
                    .containsExactly(2.0, "they agree"));

            // Without --slots only the claims that are not busy are asked for.
            JsonNode side = lab.bare("-n", "ap1", "-d", "0.5", "--format", "json")
                    .daemon()
                    .get("pool");
            assertThat(side.get("notBusySlots") + " " + side.get("claimedSlots"))
                    .isEqualTo("1 null");

            Run pick = lab.bare("pick", "--explain", "--constraint", "Name != \"ap4@lab.test\"");
            assertThat(pick.out())
                    .containsPattern("\\* +ap1@lab.test")
                    .contains("50,000 jobs waiting", "full: 2 of 2", "curbed: ", "ruled out by --constraint");
            assertThat(lab.bare("pick", "-n", "ap2", "--format", "json"))
                    .satisfies(
                            none -> assertThat(none.exit()).isEqualTo(1),
                            none -> assertThat(none.json().get("pick").isNull()).isTrue());
            assertThat(lab.bare("check", "-n", "ap5", "-d", "0.3"))
                    .extracting(Run::exit)
                    .isEqualTo(0);
        }
    }

    @Test
    void aScheddThatIsOverworkedOrHeldUp() throws Exception {
        String costly = IntStream.range(0, 160)
                .mapToObj(i -> "regexp(\"^(a|b)+" + i + "$\", Cmd)")
                .collect(joining(" || "));
        Map<Threshold, Double> thresholds = Map.of(
                Threshold.STALL_SECONDS,
                2.0,
                Threshold.SATURATED_WARNING,
                0.5,
                Threshold.SLOW_DISK_SHARE,
                1e-6,
                Threshold.SLOW_DISK_SECONDS,
                1e-7);
        try (Lab lab = brisk(
                        25,
                        2,
                        "SCHEDD2.SYSTEM_PERIODIC_REMOVE = " + costly,
                        "SCHEDD2.PERIODIC_EXPR_INTERVAL = 1",
                        "SCHEDD2.PERIODIC_EXPR_TIMESLICE = 0.99");
                Watch watch = new Watch(lab, thresholds)) {
            watch.awaitDeltas("ap1");
            // The submit holds its queue session open while it waits for the rest of its input.
            lab.as(
                    "labuser2",
                    "sh",
                    "-c",
                    "(printf 'executable=/bin/true\\nhold=true\\nqueue\\n'; sleep 3) | condor_submit -name ap1@lab.test -");
            watch.awaitFinding("ap1", "stall", "Submits and edits: labuser2");
            watch.awaitFinding("ap1", "slow-disk", "for each write");

            lab.submit("ap2", 8_000, "hold=true");
            watch.awaitFinding("ap2", "saturated", "of that is policy");
        }
    }

    @Test
    void transfersThatQueue() throws Exception {
        try (Lab lab = brisk(
                        25,
                        1,
                        "MAX_CONCURRENT_UPLOADS = 1",
                        "TRANSFER_IO_REPORT_INTERVAL = 1",
                        "HasFileTransfer = true",
                        "STARTD_ATTRS = HasFileTransfer");
                Watch watch = new Watch(lab, Map.of(Threshold.TRANSFER_WAIT_SECONDS, 1.0))) {
            // A sparse file, of which the first job has fetched only a part when the test ends.
            lab.as("labuser1", "truncate", "-s", "3G", "input");
            lab.submit("ap1", 3, "should_transfer_files=yes", "transfer_input_files=input");
            watch.awaitFinding("ap1", "transfer-backlog", "2 uploads");
        }
    }

    @Test
    void slotsThatTheCollectorLoses() throws Exception {
        try (Lab lab = brisk(25, 2);
                Watch watch = new Watch(lab, Map.of(Threshold.MISMATCH_SECONDS, 1.0))) {
            lab.submit("ap2", 3);
            Eventually.check(() ->
                    assertThat(Metrics.SHADOWS.read(watch.daemon("ap2"), 0)).isEqualTo(3));

            ProcessHandle master = ProcessHandle.of(
                            Long.parseLong(lab.read("master.pid").strip()))
                    .orElseThrow();
            long startd = master.children()
                    .filter(child -> child.info().command().orElse("").endsWith("condor_startd"))
                    .findAny()
                    .orElseThrow()
                    .pid();
            Lab.signal(startd, "STOP");
            Files.writeString(
                    lab.path("forget.ad"), "MyType = \"Query\"\nTargetType = \"Machine\"\nRequirements = true\n");
            lab.as(
                    "condorlab",
                    "condor_advertise",
                    "INVALIDATE_STARTD_ADS",
                    lab.path("forget.ad").toString());
            watch.awaitFinding("ap2", "count-mismatch", "3 shadows, but the collector shows 0 busy slots");
        }
    }

    @Test
    void aNegotiatorThatRunsOutOfTime() throws Exception {
        try (Lab lab = brisk(25, 1, "NEGOTIATOR_MAX_TIME_PER_SCHEDD = 0", "NEGOTIATOR_UPDATE_AFTER_CYCLE = true");
                Watch watch = new Watch(lab)) {
            lab.submit("ap1", 20);
            watch.awaitFinding("ap1", "negotiation-timeout", "ran out of time");
        }
    }

    private static Lab withIdleJobs(Lab lab) {
        lab.submit("ap3", 150, "requirements=false");
        Eventually.check(() -> assertThat(
                        lab.as("condorlab", "condor_status", "-schedd", "ap3@lab.test", "-af", "TotalIdleJobs"))
                .isEqualTo("150"));
        return lab;
    }
}
