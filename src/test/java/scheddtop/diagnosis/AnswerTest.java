package scheddtop.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.ScheddWait;
import scheddtop.support.Captures;
import scheddtop.support.MockSchedd;

class AnswerTest {
    @ParameterizedTest
    @CsvSource({"0, ap1 is 60% busy: , true", "1, 'ap1 is 0% busy now. Just before, it was ', false"})
    void aLoadThatHasLetUpIsToldInThePastAndGetsNoAdvice(int quietPolls, String sentence, boolean advised) {
        MockSchedd schedd = new MockSchedd();
        for (int poll = 0; poll < 6; poll++) {
            schedd.poll(
                    5,
                    "DCSelectWaittime += -3",
                    "DCSocketRuntime += 3",
                    "DCSocket_QueryJobAdsContinuationRuntime += 3",
                    "DCSocket_QueryJobAdsContinuation += 100");
        }
        for (int poll = 0; poll < quietPolls; poll++) {
            schedd.poll(5);
        }

        Answer.Part lead = Answer.of(schedd.daemon(), schedd.monitor.poolStatus(schedd.now()))
                .parts()
                .get(0);

        assertThat(lead.sentence()).startsWith(sentence);
        assertThat(lead.remedy().text().isEmpty()).isEqualTo(!advised);
    }

    @Test
    void aStoppedScheddIsNotRememberedAsComputing() {
        MockSchedd schedd = new MockSchedd();
        schedd.poll(5);
        long since = schedd.now();
        for (int second = 8; second <= 10; second++) {
            long time = since + 1000L * second;
            schedd.take(new Sample.Failure(time, Captures.AP1, State.UNRESPONSIVE, since, ""));
            schedd.take(ScheddWait.TOPIC
                    .withSummary(
                            time,
                            ScheddWait.of(second < 10 ? ScheddWait.Kind.STOPPED : ScheddWait.Kind.COMPUTING, 7, 0))
                    .about(Captures.AP1));
        }
        schedd.poll(11);

        assertThat(Answer.of(schedd.daemon(), schedd.monitor.poolStatus(schedd.now()))
                        .parts())
                .map(Answer.Part::sentence)
                .anyMatch(sentence -> sentence.endsWith("it was stopped."))
                .noneMatch(sentence -> sentence.contains("computing"));
    }
}
