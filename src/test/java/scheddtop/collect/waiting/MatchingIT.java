package scheddtop.collect.waiting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.collect.pool.LivePool;
import scheddtop.measure.matching.Fit;
import scheddtop.measure.matching.Matchmaker;
import scheddtop.measure.reasons.Shape;
import scheddtop.support.Eventually;
import scheddtop.support.Lab;
import scheddtop.support.Watch;

/** Our matching against HTCondor's own analysis and its negotiator, on seeded random slots and jobs. */
class MatchingIT {
    private static final int SLOTS = 8;
    private static final int JOBS = 40;
    private static final Pattern MATCHES =
            Pattern.compile("(\\d+) (?:slots match and are willing|are able) to run your job");

    private static final List<String> STARTS = List.of(
            "true",
            "true",
            "TARGET.Tier >= 2",
            "TARGET.Project =?= \"bio\"",
            "RequestMemory < 400 || Tier == 3",
            "isUndefined(TARGET.Project)");
    private static final List<String> CLAUSES = List.of(
            "Site == \"NORTH\"",
            "TARGET.Site =!= \"south\"",
            "Cuda >= 12",
            "(Cuda ?: 0) < 12",
            "HasScratch",
            "!HasScratch",
            "regexp(\"^.or\", Site)",
            "stringListMember(Site, \"east,south\")",
            "(Cuda > 12 || Tier == 1)",
            "member(Cuda, {11, 13})",
            "ifThenElse(HasScratch =?= true, Memory > 600, true)",
            "TARGET.Tier =?= undefined");

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    @Execution(ExecutionMode.CONCURRENT)
    void agreesWithBetterAnalyzeAndWithTheNegotiator(int version) throws Exception {
        Random random = new Random(Long.getLong("scheddtop.seed", version));
        try (Lab lab = Lab.up(version, 1, "stock", slots(random));
                Watch watch = new Watch(lab)) {
            lab.turn("off", "NEGOTIATOR");
            Eventually.check(() -> assertThat(
                            lab.as("condorlab", "condor_status", "-af", "Name").lines())
                    .hasSize(SLOTS));
            Eventually.check(() -> assertThat(lab.as("condorlab", "condor_status", "-negotiator", "-af", "Name"))
                    .isEmpty());
            for (int i = 0; i < JOBS; i++) {
                lab.submit("ap1", 1, job(random));
            }
            watch.awaitDeltas("ap1");

            Map<Integer, Long> ours = matches(watch);
            List<Long> theirs = MATCHES.matcher(lab.as("labuser1", "condor_q", "-better-analyze"))
                    .results()
                    .map(found -> Long.valueOf(found.group(1)))
                    .toList();
            assertThat(ours.values())
                    .containsExactlyElementsOf(theirs)
                    .hasSize(JOBS)
                    .contains(0L)
                    .anyMatch(slots -> slots > 1);

            lab.turn("on", "NEGOTIATOR");
            List<String> hopeless = ours.keySet().stream()
                    .filter(cluster -> ours.get(cluster) == 0)
                    .map(String::valueOf)
                    .toList();
            Eventually.check(() -> assertThat(lab.as(
                                    "labuser1",
                                    "condor_q",
                                    "-constraint",
                                    "NumJobMatches =?= undefined && JobStatus == 1",
                                    "-af",
                                    "ClusterId")
                            .lines())
                    .containsExactlyInAnyOrderElementsOf(hopeless));
        }
    }

    private static Map<Integer, Long> matches(Watch watch) throws Exception {
        LivePool pool = watch.pool();
        JobQuery query = JobChoice.ALL.grouped(
                "JobStatus == 1",
                Stream.concat(Shape.ATTRIBUTES.stream(), Stream.of("ClusterId", "Tier", "Project"))
                        .toList());
        List<Ad> jobs = pool.ask(watch.daemon("ap1").id(), query).get();
        Matching matching =
                Matching.of(jobs, Optional.of(new SlotCache(pool.managers().get(0), pool::now)));
        Matchmaker matchmaker = new Matchmaker(matching.slots().orElseThrow(), pool.now() / 1000);
        Map<Integer, Long> matches = new TreeMap<>();
        for (Ad job : jobs) {
            long slots = matchmaker.mutualMatches(job);
            assertThat(matchmaker.fit(job).outcome())
                    .as(job.toString())
                    .matches(outcome -> slots == 0 ? outcome.isNever() : outcome == Fit.Outcome.FREE);
            matches.put((int) job.number("ClusterId"), slots);
        }
        return matches;
    }

    private static String[] slots(Random random) {
        List<String> lines = new ArrayList<>(List.of(
                "NUM_CPUS = 16",
                "STARTD_ATTRS = Site Cuda HasScratch",
                "MAX_CONCURRENT_UPLOADS = 0",
                "NEGOTIATOR_INTERVAL = 2",
                "NEGOTIATOR_CYCLE_DELAY = 1",
                "UPDATE_INTERVAL = 2"));
        for (int slot = 1; slot <= SLOTS; slot++) {
            lines.add("SLOT_TYPE_%d = cpus=%d memory=%d"
                    .formatted(slot, 1 + random.nextInt(2), 256 * (1 + random.nextInt(4))));
            lines.add("NUM_SLOTS_TYPE_%d = 1".formatted(slot));
            lines.add("SLOT_TYPE_%d_PARTITIONABLE = %b".formatted(slot, random.nextBoolean()));
            lines.add("SLOT_TYPE_%d_START = %s".formatted(slot, any(STARTS, random)));
            lines.add("SLOT%d_Site = \"%s\"".formatted(slot, any(List.of("north", "south", "east"), random)));
            lines.add(any(List.of("", "SLOT%d_Cuda = %d".formatted(slot, 11 + random.nextInt(3))), random));
            lines.add(any(List.of("", "SLOT%d_HasScratch = %b".formatted(slot, random.nextBoolean())), random));
        }
        return lines.toArray(String[]::new);
    }

    private static String[] job(Random random) {
        return new String[] {
            "arguments=0",
            "request_cpus=" + (1 + random.nextInt(5) / 4),
            "request_memory=" + 128 * (1 + random.nextInt(9)),
            "MY.Tier=" + (1 + random.nextInt(3)),
            any(List.of("MY.Project=\"bio\"", "MY.Project=\"astro\"", "priority=0"), random),
            "requirements=" + any(CLAUSES, random) + any(List.of(" && ", " || "), random) + any(CLAUSES, random)
        };
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
