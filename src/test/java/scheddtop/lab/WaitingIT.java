package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.support.Eventually;
import scheddtop.support.Lab;
import scheddtop.support.Run;

/** Questions about one job or one person, put by an ordinary user who has none of HTCondor's tools. */
class WaitingIT {
    private static final String[] BRISK = {
        "SCHEDD_INTERVAL = 1",
        "SCHEDD_MIN_INTERVAL = 1",
        "NEGOTIATOR_INTERVAL = 2",
        "NEGOTIATOR_CYCLE_DELAY = 1",
        "UPDATE_INTERVAL = 2",
        "MAXJOBRETIREMENTTIME = 600"
    };

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    @Execution(ExecutionMode.CONCURRENT)
    void oneJobIsExplainedInEveryState(int version) throws Exception {
        try (Lab lab = Lab.up(version, 1, "stock", BRISK)) {
            lab.submit("ap1", 1, "arguments=0");
            lab.submit("ap1", 1, "request_memory=6000");
            awaitJobs(lab, "2.0 2");
            lab.submit("ap1", 3, "request_memory=4000");
            lab.submit("ap1", 2, "hold=true");

            assertThat(why(lab, "1.0"))
                    .contains("Job 1.0 of labuser1 on ap1 has left the queue: it exited on lab.test with code 0");
            assertThat(why(lab, "2.0")).contains("has been running on lab.test");
            assertThat(why(lab, "3.1"))
                    .contains("1 job waits", "no slot has room now: request_memory is at least 3.9G");
            assertThat(why(lab, "4"))
                    .contains(
                            "Cluster 4 of labuser1 on ap1 has 2 jobs held, such as 4.0: submitted on hold",
                            "condor_release");
            assertThat(why(lab, "77.0")).contains("Job 77.0 is neither in ap1's queue nor among");
            assertThat(why(lab, "--user", "labuser1"))
                    .contains("3 of labuser1, cluster 3", "held 2 jobs in cluster 4: submitted on hold");

            lab.as("condorlab", "condor_drain", "-reason", "new disks", "lab.test");
            Eventually.check(() -> assertThat(why(lab, "3")).contains("3 jobs wait", "is draining: new disks"));
        }
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aUserRecordCapsItsJobsAndTurnsItsUserAway() throws Exception {
        try (Lab lab = Lab.up(25, 2, "stock", BRISK)) {
            lab.as("condorlab", "condor_qusers", "-name", "ap1@lab.test", "-add", "labuser1@lab.test");
            lab.as(
                    "condorlab",
                    "condor_qusers",
                    "-name",
                    "ap1@lab.test",
                    "labuser1@lab.test",
                    "-edit",
                    "MaxJobsRunning=1");
            lab.as("condorlab", "condor_qusers", "-name", "ap2@lab.test", "-add", "labuser1@lab.test");
            lab.as("condorlab", "condor_qusers", "-name", "ap2@lab.test", "-disable", "labuser1@lab.test");
            lab.submit("ap1", 3);
            awaitJobs(lab, "1.0 2", "1.1 1", "1.2 1");

            Eventually.check(() -> assertThat(why(lab, "ap1")).contains("ap1's schedd is healthy", "2 jobs wait"));
            JsonNode daemon = lab.bare("why", "ap1", "--format", "json").daemon();
            assertThat(daemon.at("/waiting/0/reason").asText() + " " + daemon.at("/waiting/0/jobs"))
                    .isEqualTo("user-cap 2");
            assertThat(daemon.at("/users/0/maxJobsRunning").asInt()).isEqualTo(1);
            assertThat(daemon.at("/users/0/priority").asDouble()).isGreaterThanOrEqualTo(500);
            assertThat(lab.bare("pick", "--user", "labuser1", "--explain", "--timeout", "4")
                            .out())
                    .contains("MaxJobsRunning allows", "disabled: ");
            assertThat(lab.bare("pick", "--user", "labuser2").exit()).isZero();
            lab.bare("why", "1.0").failsWith(2, "say with -n which one has 1.0");
            assertThat(Run.in(lab.environment(), "why", "1.0").out()).contains("on ap1 has been running");

            lab.turn("off", "NEGOTIATOR");
            Eventually.check(
                    () -> assertThat(Run.in(lab.environment(), "doctor").out())
                            .containsPattern("FAIL +negotiator +it is down"));
            assertThat(lab.bare("-d", "1", "--format", "prometheus").out())
                    .containsPattern("scheddtop_negotiator_up\\{.*} 0");
        }
    }

    private static void awaitJobs(Lab lab, String... idsAndStates) {
        Eventually.check(() -> assertThat(
                        lab.as("labuser1", "condor_q", "-af:j", "JobStatus").lines())
                .containsExactly(idsAndStates));
    }

    /** The answer with its lines joined, wherever they were wrapped. */
    private static String why(Lab lab, String... arguments) {
        return lab.bare(Stream.concat(Stream.of("why"), Stream.of(arguments)).toArray(String[]::new))
                .out()
                .replaceAll("\\s+", " ");
    }
}
