package scheddtop.classad.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.support.Captures;

class ExpressionTest {
    private static final Ad AD = Captures.with(
            Ad.EMPTY,
            "A = 7",
            "R = 0.5",
            "S = \"Text\"",
            "Loop = Back + 1",
            "Back = Loop",
            "Memory = ((A + 1023) / 1024)",
            "MyCurrentTime = 100");

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            1 + 2 * 3 - A / 2 # 4
            A * R # 3.5
            1 / 0 # error
            Absent + 1 # undefined
            Absent && false # false
            Absent || true # true
            Absent =?= undefined # true
            S == "TEXT" && S isnt "TEXT" # true
            Absent ?: 4 # 4
            MY.Memory + TARGET.A                    # undefined
            { 1, [ x = A ] }[1].x # 7
            ifThenElse(A > 1, "big", 1 / 0) # "big"
            time() - 40 # 60
            Loop # undefined
            noSuchFunction(1) # unknown
            !noSuchFunction(1) # unknown
            noSuchFunction(1) =?= undefined # unknown
            noSuchFunction(1) || A == 7 # true
            regexp("(.*a){30}x", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa") # error
            """)
    void evaluates(String source, String expected) throws SyntaxException {
        assertThat(Expression.parse(source).evaluate(AD)).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "!", "1+", "{", "[a=", "f("})
    void endlessNestingIsRefused(String opening) {
        assertThatThrownBy(() -> Expression.parse(opening.repeat(100_000) + "1"))
                .hasMessageContaining("nested");
    }

    @Test
    void workThatDoublesAtEveryStepEndsInAnError() {
        Ad ad = Captures.with(
                Ad.EMPTY,
                IntStream.range(0, 60)
                        .mapToObj(i -> "X" + i + " = X" + (i + 1) + " + X" + (i + 1))
                        .toArray(String[]::new));
        assertThat(Expression.of(ad, "X0").evaluate(ad)).isEqualTo(Value.Special.ERROR);
    }

    @Test
    void theBitingClauseIsNamedWithItsValues() throws SyntaxException {
        assertThat(Clauses.explain(Expression.parse("(R > 0.98) || (A > Memory)"), AD))
                .isEqualTo("A > Memory (A is 7, Memory is 1)");
        assertThat(Clauses.explain(Expression.parse("A < 500 && R < 0.25"), AD)).isEqualTo("R < 0.25 (R is 0.5)");
    }

    @Test
    void aSingleEqualsSignGetsAHint() {
        assertThatThrownBy(() -> Expression.parse("A = 1")).hasMessageContaining("==");
    }
}
