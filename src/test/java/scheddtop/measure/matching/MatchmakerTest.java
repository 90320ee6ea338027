package scheddtop.measure.matching;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.expr.Expression;
import scheddtop.measure.matching.Fit.Outcome;

class MatchmakerTest {
    private static final String LIMITS =
            "MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory";

    private static Ad ad(String... parts) {
        Map<String, String> lines = new LinkedHashMap<>();
        for (String line : String.join("\n", parts).split("\n")) {
            lines.put(line.split(" ")[0], line);
        }
        AdBuilder ad = new AdBuilder();
        lines.values().forEach(ad::line);
        return ad.build();
    }

    private static Ad slot(String... lines) {
        return ad("""
                Requirements = Start && WithinResourceLimits
                Start = true
                State = "Unclaimed"
                PartitionableSlot = true
                Cpus = 8
                TotalSlotCpus = 8
                Memory = 8192
                TotalSlotMemory = 8192""", "WithinResourceLimits = " + LIMITS, String.join("\n", lines));
    }

    private static Ad job(String requirements, String... lines) {
        return ad(
                "RequestCpus = 1\nRequestMemory = 100\nOwner = \"ann\"",
                "Requirements = " + requirements,
                String.join("\n", lines));
    }

    private static Matchmaker pool(Ad... slots) {
        Map<Ad, Integer> kinds = new LinkedHashMap<>();
        Stream.of(slots).forEach(slot -> kinds.merge(slot, 1, Integer::sum));
        return new Matchmaker(new Slots(kinds), 1_000);
    }

    @Test
    void namesTheClauseThatNoSlotMeetsAndCountsThoseThatMeetTheRest() {
        Fit fit = pool(slot("Site = \"n\"", "Cuda = 12"), slot("Site = \"n\"", "Cuda = 12"), slot("Site = \"s\""))
                .fit(job("(Site == \"n\") && (TARGET.Cuda >= 13) && TARGET.Memory >= RequestMemory"));
        assertThat(fit).isEqualTo(Fit.of(Outcome.CLAUSE_UNMET, "TARGET.Cuda >= 13", 2));
    }

    @Test
    void twoClausesMayEachBeMetAndNotTogether() {
        Fit fit = pool(slot("A = true"), slot("B = true")).fit(job("A && B"));
        assertThat(fit).isEqualTo(Fit.of(Outcome.CLAUSE_UNMET, "A", 1));
    }

    @Test
    void aRequestIsComparedWithTheLargestSlotAsIfItWereEmpty() {
        Matchmaker pool = pool(slot("Memory = 100"), slot("Memory = 900", "TotalSlotMemory = 900"));
        Fit huge = pool.fit(job("TARGET.Memory >= RequestMemory", "RequestMemory = 9000 + 0"));
        assertThat(List.of(huge.outcome(), huge.clause(), huge.requested(), huge.largest()))
                .containsExactly(Outcome.TOO_LARGE, "memory", 9000.0, 8192.0);
        Fit large = pool.fit(job("TARGET.Memory >= RequestMemory", "RequestMemory = 4000"));
        assertThat(List.of(large.outcome(), large.clause(), large.largest(), large.freeCores()))
                .containsExactly(Outcome.TAKEN, "memory", 100.0, 8.0);
    }

    @Test
    void aSlotsStartIsJudgedWithTheJobAsItsTarget() {
        Matchmaker pool = pool(slot("Start = Cpus > 0 && TARGET.Owner == \"bob\""));
        assertThat(pool.fit(job("true"))).isEqualTo(Fit.of(Outcome.START_REFUSES, "TARGET.Owner == \"bob\"", 1));
        assertThat(pool.fit(job("true", "Owner = \"bob\"", "RequestCpus = 2")).room())
                .isEqualTo(4);
    }

    @Test
    void aDrainingSlotIsNotSaidToRefuse() {
        Fit fit = pool(slot("Requirements = false", "Draining = true", "DrainReason = \"kernel\""))
                .fit(job("true"));
        assertThat(fit).isEqualTo(Fit.of(Outcome.DRAINING, "kernel", 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"userMap(\"x\", Owner) == \"y\"", "SubmitterUserPrio < 10", "eval(\"Other\")", "TARGET[\"A\"]"})
    void whatCannotBeEvaluatedIsNeverANo(String clause) {
        assertThat(pool(slot("Start = " + clause)).fit(job("true")).outcome()).isEqualTo(Outcome.CANNOT_TELL);
        assertThat(pool(slot()).fit(job(clause)).outcome()).isEqualTo(Outcome.CANNOT_TELL);
    }

    @Test
    void gpusAreMatchedOneByOne() {
        String[] gpus = {
            "GPUs = 2",
            "TotalSlotGPUs = 2",
            "AvailableGPUs = { G0, G1 }",
            "G0 = [ Capability = 7.5 ]",
            "G1 = [ Capability = 9.0 ]"
        };
        Function<Integer, Ad> wanting = count -> job(
                "countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs",
                "RequireGPUs = Capability >= Least",
                "Least = 8",
                "RequestGPUs = " + count);
        assertThat(pool(slot(gpus)).fit(wanting.apply(1)).outcome()).isEqualTo(Outcome.FREE);
        assertThat(pool(slot(gpus)).fit(wanting.apply(2)).outcome()).isEqualTo(Outcome.CLAUSE_UNMET);
        Ad inUse = slot(String.join("\n", gpus), "GPUs = 1", "AvailableGPUs = { G0 }");
        assertThat(pool(inUse).fit(wanting.apply(1)).outcome()).isEqualTo(Outcome.CANNOT_TELL);
    }

    @Test
    void theShortCutsAgreeWithTryingEveryPair() {
        Random random = new Random(21);
        List<String> clauses = List.of(
                "TARGET.Memory >= RequestMemory",
                "Memory < 3000",
                "(Fast || Memory > 2 * RequestMemory)",
                "Memory % 2 == 0",
                "Site == Home",
                "Spare >= RequestMemory",
                "(Memory >= 500 && Spare < 4000)",
                "Cpus >= RequestCpus");
        List<String> starts =
                List.of("true", "Owner =!= \"bob\"", "RequestMemory * 4 >= Memory", "Site == TARGET.Home || Fast");
        Ad[] slots = Stream.generate(() -> slot(
                        "PartitionableSlot = false",
                        "Memory = " + random.nextInt(6000),
                        "Cpus = " + (1 + random.nextInt(4)),
                        "Spare = Memory - 100",
                        random.nextBoolean() ? "Fast = true" : "Slow = true",
                        "Site = " + random.nextInt(3),
                        "Start = " + starts.get(random.nextInt(starts.size()))))
                .limit(150)
                .toArray(Ad[]::new);
        Matchmaker pool = pool(slots);
        for (int i = 0; i < 300; i++) {
            Ad job = job(
                    random.ints(3, 0, clauses.size()).mapToObj(clauses::get).collect(joining(" && ")),
                    "RequestMemory = " + random.nextInt(7000),
                    "RequestCpus = " + (1 + random.nextInt(4)),
                    "Home = " + random.nextInt(4),
                    random.nextBoolean() ? "Owner = \"bob\"" : "Owner = \"ann\"");
            long pairs = Stream.of(slots)
                    .filter(slot -> accepts(job, slot) && accepts(slot, job))
                    .count();
            assertThat(pool.mutualMatches(job)).as("%s", job).isEqualTo(pairs);
            assertThat(pool.fit(job).outcome().isNever()).as("%s", job).isEqualTo(pairs == 0);
        }
    }

    private static boolean accepts(Ad ad, Ad other) {
        return Expression.of(ad, "Requirements").evaluate(ad, other, Map.of()).isTrue();
    }

    @Test
    void aComparisonWithAStringKeepsCaseAndAbsenceApart() {
        Matchmaker pool = pool(
                slot("Machine = \"a\""),
                slot("Machine = \"A\""),
                slot("Machine = \"b\""),
                slot("Machine = \"c\""),
                slot("Machine = \"\""),
                slot("Machine = 7"),
                slot());
        assertThat(Stream.of("==", "!=", "=?=", "=!=")
                        .map(test -> pool.mutualMatches(job("Machine " + test + " \"a\""))))
                .containsExactly(2L, 3L, 1L, 6L);
    }
}
