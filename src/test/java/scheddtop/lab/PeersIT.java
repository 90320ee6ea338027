package scheddtop.lab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.SyntaxException;
import scheddtop.classad.expr.Value;
import scheddtop.measure.accounting.ProbeRow.Figure;
import scheddtop.support.Captures;
import scheddtop.support.Lab;
import scheddtop.support.Run;

/** Our answers against those of HTCondor's own programs. */
class PeersIT {
    private static final Map<String, String> NO_CONFIGURATION = Map.of("CONDOR_CONFIG", "ONLY_ENV");
    private static final List<String> ATOMS = List.of(
            "0",
            "1",
            "7",
            "3",
            "2.5",
            "0.0",
            "true",
            "false",
            "undefined",
            "error",
            "\"a\"",
            "\"A\"",
            "\"12\"",
            "\"a, b\"",
            "I",
            "R",
            "S",
            "E",
            "Absent");
    private static final List<String> OPERATORS = List.of(
            "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "=?=", "=!=", "&&", "||", "&&", "||", "&", "|",
            "^");
    private static final List<String> CALLS = List.of(
            "isUndefined(_)",
            "isError(_)",
            "isString(_)",
            "isInteger(_)",
            "isReal(_)",
            "isBoolean(_)",
            "int(_)",
            "real(_)",
            "floor(_)",
            "ceiling(_)",
            "round(_)",
            "string(_)",
            "size(_)",
            "toUpper(_)",
            "toLower(_)",
            "strcat(_, _)",
            "strcmp(_, _)",
            "stricmp(_, _)",
            "substr(_, _)",
            "substr(S, _, _)",
            "ifThenElse(_, _, _)",
            "member(_, {_, _})",
            "sum({_, _})",
            "min({_, _})",
            "max({_, _})",
            "avg({_, _})",
            "regexp(_, _)",
            "pow(_, 2)",
            "quantize(_, 4)",
            "stringListMember(_, _)",
            "stringListSize(_)",
            "stringListsIntersect(_, _)",
            "debug(_)",
            "{_, _}[1]",
            "(_ ? _ : _)",
            "(_) ?: (_)",
            "!_",
            "-(_)",
            "(_)");

    /** Forms that chance would seldom produce. */
    private static final String CHOSEN = """
            TARGET.I
            regexp("^[[:digit:]]+$", "123")
            regexp("[^[:alpha:][:space:]]", "ab c")
            Absent ? : 4
            1 /* one */ + 2
            "a" "b"
            .I
            { [x = 1], [x = 2] }.x
            {1, 2} =?= {1, 2}
            {1, 2} =!= {1, 3}
            +"a"
            9007199254740993 - 9007199254740992
            9007199254740993 == 9007199254740992
            versioncmp("9.10.1", "9.9.3") > 0
            versionGT("24.10", "24.9") && versionLT("1.2", "1.10") && versionGE("2", "2") && versionLE("2", "3") && versionEQ("2.0", "2.0")
            version_in_range("24.0.5", "23.9", "24.1")
            splitUserName("a@b.org")
            splitUserName("a")
            splitSlotName("host")
            regexps("(\\\\w+) (\\\\w+)", S, "\\\\2-\\\\1")
            regexps("z", S, "y")
            stringList_regexpMember("^b", "a, bc")
            stringList_regexpMember("^B", "a;bc", ";", "i")
            join("-", {1, "a", 2.5})
            join(",", "a", undefined, 3)
            join({"a", "b"})
            eval("I + 1")
            eval(I)
            """;

    private static String generate(Random random, int depth) {
        int choice = depth == 0 ? 0 : 1 + random.nextInt(4);
        if (choice <= 1) {
            return ATOMS.get(random.nextInt(ATOMS.size()));
        }
        String shape = choice == 2
                ? CALLS.get(random.nextInt(CALLS.size()))
                : "_ " + OPERATORS.get(random.nextInt(OPERATORS.size())) + " _";
        return Pattern.compile("_")
                .matcher(shape)
                .replaceAll(hole -> Matcher.quoteReplacement(generate(random, depth - 1)));
    }

    @Test
    void expressionsEvaluateAsInClassadEval() throws SyntaxException {
        String ad = "[ I = 5; R = 0.25; S = \"Some text\"; E = I * R ]";
        Ad ours = Captures.parse(ad).get(0);
        Random random = new Random(7);
        List<String> sources = Stream.concat(
                        CHOSEN.lines(), IntStream.range(0, 6_000).mapToObj(i -> generate(random, 1 + i % 3)))
                .map(source -> "(" + source + ")")
                .distinct()
                .toList();
        List<String> answers = Run.process(
                        NO_CONFIGURATION,
                        Stream.concat(
                                        Stream.of(
                                                Lab.tools(25)
                                                        .resolve("classad_eval")
                                                        .toString(),
                                                "-quiet",
                                                ad),
                                        sources.stream())
                                .toArray(String[]::new))
                .out()
                .lines()
                .toList();
        assertThat(answers).hasSameSizeAs(sources);

        List<String> differences = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            Value expected = Expression.parse(answers.get(i)).evaluate(Ad.EMPTY);
            Value actual = Expression.parse(sources.get(i)).evaluate(ours);
            boolean close = expected instanceof Value.Real
                    && actual instanceof Value.Real
                    && Math.abs(expected.asNumber() - actual.asNumber()) < 1e-9;
            if (!close && !expected.equals(actual)) {
                differences.add(sources.get(i) + " is " + expected + ", not " + actual);
            }
        }
        assertThat(differences.stream()
                        .sorted(Comparator.comparingInt(String::length))
                        .limit(70)
                        .collect(joining("\n")))
                .as(differences.size() + " differ")
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"25-job-churn", "23-job-churn", "25-submit-storm", "25-periodic-expr", "23-mass-hold"})
    void allFifteenColumnsAgreeWithCondorTop(String capture) {
        String before = Captures.file(capture + "/before.ad");
        String after = Captures.file(capture + "/after.ad");
        Run theirs = Run.process(
                NO_CONFIGURATION, Lab.tools(25).resolve("condor_top").toString(), "-c", "all", before, after);
        JsonNode daemon = Run.of(before, after, "--format", "json").daemon();
        Map<String, JsonNode> ours = new HashMap<>();
        daemon.get("probes").forEach(row -> ours.put(row.get("Item").asText(), row));
        // condor_top divides by whole seconds.
        double rounding = daemon.get("intervalSeconds").asDouble()
                / (Captures.ad(capture + "/after.ad").number("StatsLifetime")
                        - Captures.ad(capture + "/before.ad").number("StatsLifetime"));

        List<String[]> rows = theirs.out()
                .lines()
                .map(line -> line.strip().split("\\s+"))
                .filter(cells -> cells.length == 15 && cells[0].matches("[\\d.]+") && !cells[14].startsWith("Recent"))
                .toList();
        assertThat(rows).as(theirs.out()).hasSizeGreaterThan(80).allSatisfy(cells -> {
            for (Figure figure : Figure.values()) {
                String printed = cells[figure.ordinal()];
                JsonNode value = ours.get(cells[14]).get(figure.name());
                if (printed.equals("n/a")) {
                    assertThat(value.isNull()).as(cells[14] + " " + figure).isTrue();
                } else {
                    double scaled =
                            value.asDouble() * (figure == Figure.InstRate || figure == Figure.CtPctAvg ? rounding : 1);
                    assertThat(scaled)
                            .as(cells[14] + " " + figure)
                            .isCloseTo(
                                    Double.parseDouble(printed),
                                    within(0.51 * Math.pow(10, -new BigDecimal(printed).scale())));
                }
            }
        });
    }
}
