package scheddtop.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import scheddtop.classad.Ad;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.sample.topic.UserRecord;
import scheddtop.support.Captures;

class SampleThinnerTest {
    private static Sample limit(double second, int jobs) {
        return ConfigValue.TOPIC
                .withItems(Captures.at(second), List.of(new ConfigValue("MAX_JOBS_PER_OWNER", "" + jobs, "")))
                .about(Captures.AP1);
    }

    private static Sample records(double second) {
        return UserRecord.TOPIC.withItems(Captures.at(second), List.of()).about(Captures.AP1);
    }

    /** The seconds of what is kept of a poll every 10 s and some other samples, with all from 170 s on. */
    private static List<Long> kept(Sample... others) {
        SampleThinner thinner = new SampleThinner(Captures.at(170));
        Stream.concat(
                        IntStream.rangeClosed(0, 18)
                                .mapToObj(poll -> Captures.reading(Captures.AP1, 10 * poll, Ad.EMPTY)),
                        Stream.of(others))
                .sorted(Comparator.comparingLong(Sample::time))
                .forEach(thinner::add);
        return thinner.finish().stream()
                .map(sample -> (sample.time() - Captures.START) / 1000)
                .toList();
    }

    @Test
    void aPollAMinuteIsKeptWithTheLatestEvidenceBeforeIt() {
        assertThat(kept(records(5), records(25), records(125))).containsExactly(0L, 25L, 60L, 120L, 125L, 170L, 180L);
    }

    @Test
    void everyChangeOfASettingIsKeptWithTheCountsOfItsMoment() {
        assertThat(kept(records(21), limit(22, 300), limit(23, 5000), records(35)))
                .containsExactly(0L, 20L, 21L, 22L, 23L, 35L, 60L, 120L, 170L, 180L);
    }

    @Test
    void aFailureKeepsTheAnswersOnBothSidesOfIt() {
        assertThat(kept(new Sample.Failure(Captures.at(35), Captures.AP1, State.UNREACHABLE, Captures.at(35), "")))
                .containsSubsequence(30L, 35L, 40L);
    }
}
