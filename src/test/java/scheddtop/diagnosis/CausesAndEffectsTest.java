package scheddtop.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.sample.NameFilter;
import scheddtop.sample.Sample;
import scheddtop.support.Captures;
import scheddtop.support.MockSchedd;

class CausesAndEffectsTest {
    /** Troubles of which none causes another, each as what it changes in every poll. */
    private static final List<List<String>> UNRELATED = List.of(
            List.of("DCSelectWaittime += -1.5", "DCfsync += 15", "DCfsyncRuntime += 1.5"),
            List.of("DCSelectWaittime += -1", "DCNameResolve += 1", "DCNameResolveRuntime += 1"),
            List.of("TransferQueueNumWaitingToDownload = 40", "TransferQueueDownloadWaitTime = 130"),
            List.of("TotalHeldJobs += 5000"),
            List.of(
                    "JobsExited += 24",
                    "RecentJobsExited += 24",
                    "JobsShouldRequeue += 24",
                    "RecentJobsShouldRequeue += 24"),
            List.of("ShadowsRunning = 10000", "TotalRunningJobs = 10000"),
            List.of("TotalLocalJobsRunning = 200", "TotalLocalJobsIdle = 999999"),
            List.of("CurbMatchmaking = true"));

    private static List<Finding> findings(List<List<String>> troubles) {
        MockSchedd schedd = new MockSchedd();
        schedd.poll(5, "TotalIdleJobs = 450");
        for (int poll = 0; poll < 30; poll++) {
            schedd.poll(5, troubles.stream().flatMap(List::stream).toArray(String[]::new));
        }
        return schedd.monitor.poolStatus(schedd.now()).current();
    }

    private static List<Object> gist(Finding finding) {
        return List.of(
                finding.id(),
                finding.severity(),
                finding.trouble().variant(),
                Math.round(finding.trouble().size() * 100),
                finding.remedy().brief(),
                finding.explainedBy().isPresent());
    }

    @Test
    void anUnrelatedTroubleNeverRemovesOrChangesAFinding() {
        Random random = new Random(19);
        for (int trial = 0; trial < 25; trial++) {
            List<List<String>> all = new ArrayList<>(UNRELATED);
            Collections.shuffle(all, random);
            int count = 1 + random.nextInt(all.size() - 1);
            List<Finding> before = findings(all.subList(0, count));
            assertThat(before).hasSize(count);
            assertThat(findings(all.subList(0, count + 1)))
                    .as("%s", all.subList(0, count + 1))
                    .hasSize(count + 1)
                    .extracting(CausesAndEffectsTest::gist)
                    .containsAll(before.stream().map(CausesAndEffectsTest::gist).toList());
        }
    }

    @Test
    void anEffectIsShownUnderItsCauseAndKeepsItsSeverity() {
        MockSchedd schedd = new MockSchedd();
        schedd.poll(5);
        schedd.poll(
                5,
                "DCSelectWaittime += -4.9",
                "DCSocketRuntime += 4.9",
                "DCfsync += 20",
                "DCfsyncRuntime += 4.5",
                "DCCommand_QMGMT_WRITE_CMD += 20",
                "DCCommand_QMGMT_WRITE_CMDRuntime += 4.9",
                "DCCommands += 20",
                "JobsSubmitted += 20");
        assertThat(schedd.said().facts())
                .contains("saturated explainedBy=slow-disk", "saturated severity=critical")
                .doesNotContain("user=");
        assertThat(Answer.of(schedd.daemon(), schedd.monitor.poolStatus(schedd.now()))
                        .parts())
                .extracting(Answer.Part::kind, Answer.Part::severity)
                .containsExactly(
                        tuple(Answer.Kind.TROUBLE, Severity.WARNING), tuple(Answer.Kind.EFFECT, Severity.CRITICAL));
    }

    @Test
    void oneUsersTroubleExplainsNothingOfTheWholeDaemonsOrAnothers() {
        Scope user = new Scope.OfUser("bo");
        assertThat(List.of(
                        new Scope.OfDaemon(),
                        new Scope.OfUser("al"),
                        new Scope.OfCluster("al", 1),
                        new Scope.OfCluster("bo", 2)))
                .filteredOn(user::covers)
                .containsExactly(new Scope.OfCluster("bo", 2));
    }

    @Test
    void aRuleThatThrowsCostsOnlyItselfAndIsNotOk() {
        Rule broken = new Rule() {
            @Override
            public String id() {
                return "broken";
            }

            @Override
            public List<Detection> check(RuleContext context) {
                throw new ArithmeticException();
            }
        };
        Monitor monitor = new Monitor(new Criteria(
                Stream.concat(Stream.of(broken), Rules.ALL.stream()).toList(),
                Map.of(),
                new NameFilter(List.of()),
                null,
                List.of()));
        DaemonUpdate update = monitor.accept(Captures.reading(
                        Captures.AP1,
                        0,
                        Captures.with(
                                Captures.ad("25-idle/after.ad"), "ShadowsRunning = 9000", "TotalIdleJobs = 20000")))
                .orElseThrow();
        assertThat(update.faults()).containsOnlyKeys("broken");
        assertThat(monitor.poolStatus(Captures.START).current())
                .extracting(Finding::id)
                .containsExactlyInAnyOrder("at-limit", "monitor-fault");
    }

    @Test
    void anAdWithoutRuntimesMayBeFollowedByOnesWithThem() {
        Monitor monitor = new Monitor(Captures.criteria());
        monitor.accept(Captures.reading(
                Captures.AP1, 0, Captures.with(Ad.EMPTY, "Name = \"ap1@lab.test\"", "MyCurrentTime = 1")));
        for (String file : List.of("before", "after")) {
            assertThat(monitor.accept(Captures.reading(
                                    Captures.AP1,
                                    file.equals("before") ? 5 : 10,
                                    Captures.ad("25-submit-storm/" + file + ".ad")))
                            .orElseThrow()
                            .faults())
                    .isEmpty();
        }
    }

    @Test
    void aCurbIsDatedByTheCountsThatShowItAndNotByWhenTheyWereSeen() {
        MockSchedd schedd = new MockSchedd();
        schedd.poll(60);
        long listed = schedd.now();
        Ad healthy = Captures.with(Captures.ad("25-idle/after.ad"), "LastHeardFrom = 1000");
        schedd.take(new Sample.Listing(
                listed, "cm", 1025, Map.of(Captures.AP1, Captures.with(healthy, "CurbMatchmaking = true")), List.of()));
        schedd.poll(0.5);
        schedd.poll(29.5);
        schedd.take(new Sample.Listing(listed + 30_000, "cm", 1025, Map.of(Captures.AP1, healthy), List.of()));
        schedd.poll(1);
        assertThat(schedd.monitor.poolStatus(schedd.now()).current())
                .extracting(Finding::id, Finding::since, Finding::lastSeen)
                .containsExactly(tuple("curbed", listed - 25_000, listed + 5_000));
    }
}
