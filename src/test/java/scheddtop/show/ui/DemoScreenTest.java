package scheddtop.show.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The way from a symptom to its culprit and past the fix, on a replay of a real pool. */
class DemoScreenTest {
    @Test
    void oneKeyGivesTheCulpritAndAnotherCopiesTheCommand() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(80, 24);
        screen.after(110);
        assertThat(screen.press("Home"))
                .containsPattern("!! ap3 .* queries: poll.sh of bio")
                .contains("Verdict: ap3");
        assertThat(screen.press("y")).contains("Why: ap3", "./poll.sh, which runs condor_q", "bio@lab.test");
        assertThat(screen.press("C")).contains("Copied: " + screen.clipboard);
        assertThat(screen.clipboard).matches("kill \\d+ \\d+");
        assertThat(screen.after(170))
                .containsPattern("Ended at .*\n(.*\n)*.*busy +\\d+% then, \\d% now")
                .doesNotContain("kill ");
        assertThat(screen.press("Esc")).contains("[1 Overview]", "Access points");
    }

    @Test
    void theCursorOnAnOldSpikeShowsItsCulprit() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(120, 32);
        assertThat(screen.press("6 / a p 3 Enter y")).contains("Why: ap3 at ", "./poll.sh");
        assertThat(screen.press("1")).containsPattern("ap3 .* queries: poll.sh of bio");
    }

    @Test
    void twoMarkedMomentsAreCompared() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(80, 24);
        screen.after(110);
        assertThat(screen.press("b")).contains("Marked ");
        screen.after(150);
        assertThat(screen.press("b")).containsPattern("ap3 went from \\d+% to \\d% busy. Ended: saturated.");
    }

    @Test
    void idleRowsHoldStillInTheOrderInWhichPeopleCount() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(120, 32);
        screen.after(5);
        for (int step = 0; step < 15; step++) {
            assertThat(Pattern.compile("(?m)^│. +ap(\\d+) ")
                            .matcher(screen.press("."))
                            .results()
                            .map(row -> row.group(1)))
                    .containsExactly("1", "2", "3", "4", "5", "6", "7", "8", "9", "10");
        }
    }

    @Test
    void theHotSpotsAgreeWithTheSentenceAndSayWhatIsUnusual() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(120, 32);
        screen.after(340);
        assertThat(screen.press("/ a p 5 Enter 2"))
                .containsPattern("98% .* Periodic policy expressions .* 0.5 +1.\\ds +\\d+x, slower calls")
                .contains("98% of that is policy", "the rest, each under 1%");
    }

    @Test
    void aCulpritIsAmongTheUsersAsSoonAsTheVerdictNamesThem() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(120, 32);
        screen.after(66);
        String shown = screen.press("/ a p 3 Enter");
        for (int second = 67; second < 110 && !shown.contains("poll.sh of bio"); second++) {
            shown = screen.after(second);
        }
        assertThat(shown).contains("poll.sh of bio").containsPattern("│.?bio .* \\d\\d+%");
    }

    @Test
    void aUserLeadsToTheTroubleThatTheyCause() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(100, 30);

        screen.after(238);

        assertThat(screen.press("End 8 / a s t r o Enter"))
                .contains("Users: all", "astro !", "ap7's jobs keep failing");
        assertThat(screen.press("y"))
                .contains(
                        "Why: ap7, astro",
                        "batch survey",
                        "-name ap7@lab.test -constraint 'ClusterId == 3 && JobStatus");
    }

    @Test
    void everyTrendHasTheSameWidthAndAnEmptyOneGivesWay() throws Exception {
        String trends = VirtualScreen.ofDemo(200, 50).press("3");
        assertThat(trends.lines().filter(line -> line.startsWith("┌")).map(line -> line.indexOf('┐')))
                .hasSizeGreaterThan(3)
                .containsOnly(127);
        assertThat(trends).doesNotContain("Transfers waiting");
    }

    @Test
    void aLoadThatIsOverIsNotToldAsThePresent() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(120, 32);
        screen.after(155);
        assertThat(screen.press("/ a p 3 Enter")).doesNotContain("queries: poll.sh");
        assertThat(screen.press("y"))
                .contains("ap3's schedd is healthy", "Ended at")
                .containsPattern("waiting for one, \\d% blocked")
                .doesNotContain("Also:");
    }

    @Test
    void aStallNamesItsCulpritOnce() throws Exception {
        VirtualScreen screen = VirtualScreen.ofDemo(120, 32);
        screen.after(186);
        assertThat(screen.press("Home y")).contains("ap1 was held for").containsOnlyOnce("condor_submit, pid");
    }
}
