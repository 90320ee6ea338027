package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.sample.topic.Negotiation;

class NegotiatorStateTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # contact,   age, accounted, duration, state
            ANSWERS,      70, true,    5, WORKING
            ANSWERS,      70, true,  400, SLOW
            ANSWERS,     400, true,    5, SILENT
            # A large pool's negotiator is silent for the whole of each cycle.
            SILENT,      500, true,  240, WORKING
            SILENT,      400, true,    5, SILENT
            # A firewall may keep us from a negotiator that is at work.
            UNREACHABLE,  70, true,    5, WORKING
            UNREACHABLE, 500, false,   5, WORKING
            REFUSES,      70, true,    5, WORKING
            UNREACHABLE, 200, true,    5, DOWN
            UNLISTED,    200, true,  NaN, DOWN
            UNLISTED,    200, false, NaN, ABSENT
            """)
    void isJudgedByTheAgeOfItsLastCycle(
            Negotiation.Contact contact, double age, boolean accounted, double duration, NegotiatorState state) {
        assertThat(NegotiatorState.of(new Negotiation(contact, "cm", age, accounted, NaN, duration, NaN), NaN))
                .isEqualTo(state);
    }
}
