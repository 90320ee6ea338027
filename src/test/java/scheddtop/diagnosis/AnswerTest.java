package scheddtop.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.diagnosis.answer.Answer;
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
}
