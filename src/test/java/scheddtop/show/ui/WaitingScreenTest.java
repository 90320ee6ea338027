package scheddtop.show.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The reasons for which jobs wait, from recordings of real pools. */
class WaitingScreenTest {
    private static VirtualScreen replayOf(String incident, int width, int height) throws Exception {
        return VirtualScreen.ofRecording(Path.of("src/test/resources/incidents", incident + ".rec"), width, height);
    }

    @Test
    void theAnswerHasEachReasonWithItsBar() throws Exception {
        assertThat(replayOf("a-reason-for-each-25", 120, 60).press("/ a p 1 Enter y"))
                .contains("185 jobs wait, 136 of them not yet in the queue")
                .containsPattern("98  ████▎ +of labuser1, cluster 13 +yet to be made, as max_materialize is 2")
                .containsPattern("38  █▋ +of labuser1, sweep.dag \\(15\\) +held back by its -maxjobs 2")
                .doesNotContain("Nothing is wrong");
    }

    @Test
    void aUsersAnswerHasOnlyTheirJobs() throws Exception {
        VirtualScreen screen = replayOf("a-reason-for-each-25", 160, 50);
        assertThat(screen.press("8 / l a b u s e r 2 Enter"))
                .contains("PRIO", "SHARE", "QUOTA")
                .doesNotContain("MAX RUN");
        assertThat(screen.press("y"))
                .contains("28 jobs wait", "capped is at their ceiling, 1 of 1 core")
                .doesNotContain("sweep.dag", "deferred");
    }

    @Test
    void theOverviewSaysWhenJobsAreNotBeingMatched() throws Exception {
        assertThat(replayOf("negotiator-dead-25", 120, 24).press("1"))
                .containsPattern("ap1 .* no matches: negotiator down");
    }
}
