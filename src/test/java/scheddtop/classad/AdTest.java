package scheddtop.classad;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.expr.Expression;
import scheddtop.support.Captures;

class AdTest {
    private static Ad of(String... lines) {
        return Captures.with(Ad.EMPTY, lines);
    }

    @Test
    void ofTwoSpellingsOfANameTheLaterWinsHoweverItIsAskedFor() {
        Ad ad = new AdBuilder().integer("Jobs", 1).integer("JOBS", 2).build();
        assertThat(Stream.of("Jobs", "JOBS", "jobs").map(ad::number)).containsOnly(2.0);
    }

    @Test
    void namesIgnoreCaseAndNeedNotBeIdentifiers() {
        Ad ad = of("DIAG_CRSForkWork Reaper = 0.5", "Count = 12", "Text = \"a = b\"");
        assertThat(ad.number("diag_crsforkwork reaper")).isEqualTo(0.5);
        assertThat(ad.source("COUNT")).isEqualTo("12");
        assertThat(ad.string("text")).isEqualTo("a = b");
        assertThat(ad.number("absent")).isNaN();
    }

    @Test
    void onlyAQuoteIsEscapedInTheOldSyntax() {
        Ad ad = of("A = \"C:\\dir\\\\x\"", "B = \"say \\\"hi\\\" now\"", "C = \"ends\\\"", "D = \"a\" == \"b\"");
        assertThat(ad.string("A")).isEqualTo("C:\\dir\\\\x");
        assertThat(ad.string("B")).isEqualTo("say \"hi\" now");
        assertThat(ad.string("C")).isEqualTo("ends\\");
        assertThat(Expression.of(ad, "D").evaluate(ad).isFalse()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Capability",
                "claimid",
                "ClaimIds",
                "ClaimIdList",
                "ChildClaimIds",
                "TRANSFERKEY",
                "_CONDOR_PrivAnything"
            })
    void privateAttributesAreDiscardedInEveryForm(String name) {
        for (String form : List.of(
                "A = 1\n%s = \"secret\"\n",
                "[ A = 1; %s = \"secret\" ]",
                "{\"A\": 1, \"%s\": \"secret\"}",
                "<classads><c><a n=\"A\"><i>1</i></a><a n=\"%s\"><s>secret</s></a></c></classads>")) {
            assertThat(Captures.parse(form.replace("%s", name))).singleElement().hasToString("A = 1");
        }
    }

    @Test
    void aPrivateAttributeInsideANestedAdIsDiscardedToo() {
        for (String form : List.of(
                "Inner = [ ClaimId = \"secret\"; B = 2 ]\n", "[ Inner = { [ ClaimId = \"secret\"; B = 2 ] } ]")) {
            assertThat(Captures.parse(form).toString()).doesNotContain("secret");
        }
    }

    @Test
    void numbersAreReadExactlyAsTheJdkReadsThem() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            double value = (random.nextDouble() - 0.3) * Math.pow(10, random.nextInt(50) - 30);
            String text = String.format(Locale.ROOT, "%." + (1 + random.nextInt(17)) + "G", value);
            assertThat(of("X = " + text).number("X")).as(text).isEqualTo(Double.parseDouble(text));
        }
    }

    @Test
    void adsWithTheSameNamesShareOneLayout() {
        assertThat(of("A = 1", "B = \"x\"").layout())
                .isSameAs(of("A = 2", "B = \"y\"").layout())
                .isNotSameAs(of("A = 2.5", "B = \"y\"").layout());
    }

    @Test
    void whatIsExpectedNeverChangesWhatIsRead() {
        Random random = new Random(15);
        Supplier<String> line = () -> "A = "
                + random.ints(1 + random.nextInt(5), 0, 7)
                        .mapToObj(i ->
                                List.of("\"", "\"", "\\", "é", "1", ".", " ").get(i))
                        .collect(Collectors.joining());
        for (int round = 0; round < 50_000; round++) {
            String first = line.get();
            String second = random.nextBoolean() ? first : line.get();
            assertThat(read(second, read(first, Ad.EMPTY))).as(second).isEqualTo(read(second, Ad.EMPTY));
        }
    }

    private static Ad read(String line, Ad expected) {
        AdBuilder ad = new AdBuilder(expected);
        ad.line(line);
        return ad.build();
    }
}
