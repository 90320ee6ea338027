package scheddtop.ranking;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import scheddtop.diagnosis.Monitor;
import scheddtop.ranking.Ranking.Candidate;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.support.Captures;

class RankingTest {
    private final Monitor monitor = new Monitor(Captures.criteria());

    private void add(String name, String... changes) {
        Poll poll = new Poll(0.01, "", NaN, 10, 0);
        monitor.accept(new Sample.Reading(
                0,
                Captures.schedd(name),
                Source.DIRECT,
                Captures.with(Captures.ad("25-idle/after.ad"), changes),
                List.of(),
                poll));
    }

    @Test
    void hiddenBacklogCountsAndTheUnfitAreLeftOut() {
        add("factory", "TotalIdleJobs = 5", "JobsUnmaterialized = 49995");
        add("just-filled", "JobsSubmitted = 3000");
        add("plain", "TotalIdleJobs = 200");
        add("busy", "RecentDaemonCoreDutyCycle = 0.6");
        add("full", "ShadowsRunning = 10000");
        add("curbed", "CurbMatchmaking = true");
        add("frozen");
        monitor.accept(new Sample.Failure(2_000, Captures.schedd("frozen"), State.UNRESPONSIVE, 0, "silent"));

        List<Candidate> ranking = Ranking.of(monitor.poolStatus(0), Set.of(), null);
        assertThat(ranking)
                .filteredOn(Candidate::isFit)
                .extracting(candidate -> candidate.id().name())
                .containsExactly("plain", "busy", "just-filled", "factory");
        assertThat(ranking)
                .filteredOn(candidate -> !candidate.isFit())
                .extracting(candidate -> candidate.reason().split(":")[0])
                .containsExactly("curbed", "unresponsive", "full");
    }

    @Test
    void spreadDrawsInProportionToTheScore() {
        add("a");
        add("b", "TotalIdleJobs = 2000");
        add("c", "CurbMatchmaking = true");
        List<Candidate> ranking = Ranking.of(monitor.poolStatus(0), Set.of(), null);
        Random random = new Random(6);
        Map<String, Long> drawn = Stream.generate(
                        () -> Ranking.draw(ranking, random).orElseThrow().id().name())
                .limit(4_000)
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        assertThat(drawn).containsOnlyKeys("a", "b");
        assertThat(drawn.get("a")).isBetween(2_900L, 3_100L);
    }
}
