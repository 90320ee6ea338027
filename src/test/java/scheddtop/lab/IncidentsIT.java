package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import scheddtop.support.Incident;
import scheddtop.support.Lab;
import scheddtop.support.Run;
import scheddtop.support.Said;

/** Stages incidents on real pools and runs their fixes. The README in {@code src/test/incidents} has the options. */
class IncidentsIT {
    private static final Optional<String> CHOSEN = Optional.ofNullable(System.getProperty("scheddtop.incidents"));
    private static final long CURE_SECONDS = 25;

    @TestFactory
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> anIncidentIsAnsweredAndCured() throws IOException {
        return Incident.all().stream()
                .filter(incident -> CHOSEN.map(incident.toString()::matches).orElse(!incident.is("outside CI")))
                .map(incident -> DynamicTest.dynamicTest(incident.toString(), () -> {
                    // CI shares two cores among several pools, so a miss gets a second staging there. A wrong blame or
                    // harm never does.
                    List<String> missed = alone(incident);
                    assertThat(missed.isEmpty() || CHOSEN.isPresent() ? missed : alone(incident))
                            .as(incident.toString())
                            .isEmpty();
                }));
    }

    /** Together, one trouble may hide the other's evidence, so only a wrong blame or harm fails. A miss is printed. */
    @TestFactory
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> noPairMakesItBlameOrHarmTheInnocent() throws IOException {
        List<Incident> all = Incident.all().stream()
                .filter(incident -> incident.is("in pairs") && incident.version() == 25)
                .toList();
        List<List<Incident>> pairs = new ArrayList<>();
        all.forEach(first -> all.stream()
                .filter(second -> !second.equals(first) && !first.is("takes more clusters"))
                .forEach(second -> pairs.add(List.of(first, second))));
        Collections.shuffle(pairs, new Random(Long.getLong("scheddtop.seed", 1)));
        return pairs.stream()
                .limit(Integer.getInteger("scheddtop.pairs", 0))
                .map(pair -> DynamicTest.dynamicTest(pair.toString(), () -> together(pair)));
    }

    /** It mostly waits, so it runs beside the incidents. */
    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aHealthyPoolIsQuietPastEveryShortenedTimer() {
        Lab.tools(25);
        Run soak = Run.process(Map.of(), "setsid", "--wait", "src/tools/soak", "short");
        assertThat(soak.out()).contains("and no finding");
        assertThat(soak.exit()).isZero();
    }

    /** Returns what was missed. */
    private static List<String> alone(Incident incident) throws Exception {
        try (Stage stage = new Stage(List.of(incident))) {
            stage.stage(Incident.neighbours());
            stage.stage(incident);
            Path recording = stage.lab().path("submit/why.rec");
            Said said = why(stage, incident, "--record", recording.toString());
            assertThat(incident.wrongIn(said)).as("%s said %s", incident, said).isEmpty();
            List<String> missed = new ArrayList<>(incident.missedBy(said));
            if (missed.isEmpty() && Boolean.getBoolean("scheddtop.rewriteIncidents")) {
                Files.write(incident.recording(), Files.readAllBytes(recording));
            }
            for (String codes : incident.lines("check")) {
                Run check = stage.ask(incident, "check", "-d", "2");
                if (!codes.contains(Integer.toString(check.exit()))) {
                    missed.add(check.out());
                }
            }
            for (String name : incident.lines("pick")) {
                assertThat(stage.ask(incident, "pick", "--constraint", "Name != \"" + name + "@lab.test\"")
                                .out())
                        .contains("no access point is fit");
            }
            missed.addAll(cure(stage, List.of(incident), said));
            for (String command : said.otherCommands()) {
                Run run = stage.obey(command);
                if (run.exit() != 0) {
                    missed.add(command + " failed: " + run.out());
                }
            }
            return missed.isEmpty() ? missed : List.of(missed.toString(), "in " + said);
        }
    }

    private static void together(List<Incident> pair) throws Exception {
        try (Stage stage = new Stage(pair)) {
            stage.stage(Incident.neighbours());
            stage.stage(pair.get(0));
            Incident second = pair.get(1).asSecondAfter(stage.newestCluster());
            stage.stage(second);
            List<Incident> both = List.of(pair.get(0), second);
            Said said = why(stage, second);
            List<String> missed = new ArrayList<>();
            for (Incident incident : both) {
                assertThat(incident.wrongIn(said)).as("%s said %s", pair, said).isEmpty();
                missed.addAll(incident.missedBy(said));
            }
            missed.addAll(cure(stage, both, said));
            System.out.println(pair + (missed.isEmpty() ? ": right" : ": no harm, but missed " + missed));
        }
    }

    private static Said why(Stage stage, Incident incident, String... more) {
        String question = incident.lines("ask").stream().findAny().orElse("why ap1") + " --format json";
        Run why = stage.ask(
                incident,
                Stream.concat(Stream.of(question.split(" ")), Stream.of(more)).toArray(String[]::new));
        assertThat(why.exit()).as(why.out()).isZero();
        return Said.in(why.json());
    }

    /** Runs every fix, fails if that harms anyone, and returns what it did not cure. */
    private static List<String> cure(Stage stage, List<Incident> incidents, Said said) {
        if (said.fixes().isEmpty()) {
            return incidents.stream()
                    .flatMap(incident -> incident.lines("cured").stream())
                    .map(test -> "no fix for " + test)
                    .toList();
        }
        List<Incident> all = Stream.concat(incidents.stream(), Stream.of(Incident.neighbours()))
                .toList();
        List<String> lostAlready = failing(stage, all, "spared");
        List<String> left = failing(stage, incidents, "cured");
        if (left.isEmpty() && !incidents.get(0).lines("cured").isEmpty()) {
            return List.of("the trouble ended by itself");
        }
        said.fixes().forEach(stage::obey);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(CURE_SECONDS);
        while (!left.isEmpty() && System.nanoTime() < deadline) {
            left = failing(stage, incidents, "cured");
        }
        assertThat(failing(stage, all, "spared"))
                .as("%s harmed by %s", incidents, said.fixes())
                .isSubsetOf(lostAlready);
        return left.stream()
                .map(test -> "not cured by " + said.fixes() + ": " + test)
                .toList();
    }

    private static List<String> failing(Stage stage, List<Incident> incidents, String kind) {
        return incidents.stream()
                .flatMap(incident -> stage.failing(incident, kind).stream())
                .toList();
    }
}
