package scheddtop.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.load.Cause;
import scheddtop.measure.accounting.Counters;
import scheddtop.measure.accounting.Interval;
import scheddtop.sample.topic.ClientKind;
import scheddtop.support.Captures;

class CauseTest {
    @ParameterizedTest
    @CsvSource({
        "25-idle,idle,",
        "23-idle,idle,",
        "25-after-reconfig,idle,",
        "25-submit-storm,submits,labuser1@lab.test",
        "23-submit-storm,submits,",
        "23-stalled-client,submits,",
        "25-query-storm,queries,",
        "23-query-storm,queries,",
        "25-query-storm-unforked,queries,",
        "23-after-reconfig,queries,",
        "23-qedit,edits,",
        "25-periodic-expr,policy,",
        "23-mass-hold,mass-action,",
        "25-mass-remove,mass-action,labuser1@lab.test",
        "25-job-churn,job-churn,",
        "23-job-churn,job-churn,",
        "10-submit-storm,submits,",
        "24.0-submit-storm,submits,",
        "24.0-qedit-with-churn,edits,",
        "23.0-mixed,submits,",
        "24.12-mixed,submits,labuser1@lab.test"
    })
    void everyCapturedLoadIsExplained(String capture, String kind, String user) {
        Cause cause = Cause.of(
                Captures.poolStatus(capture).daemons().get(0).breakdown().orElseThrow());
        assertThat(cause.kind()).isEqualTo(kind);
        assertThat(cause.user()).isEqualTo(user);
    }

    private static Cause changed(String capture, UnaryOperator<Ad> change) {
        return Cause.of(Interval.between(
                        Counters.first(0, Captures.ad(capture + "/before.ad")),
                        Counters.first(5, change.apply(Captures.ad(capture + "/after.ad"))))
                .breakdown());
    }

    private static Ad raised(Ad ad, String attribute, double by) {
        return Captures.with(ad, attribute + " = " + (ad.numberOr(attribute, 0) + by));
    }

    @ParameterizedTest
    @CsvSource({"0,true", "200,false"})
    void slowStatusQueriesHaveNoClientToFindUnlessTheyAreMany(int moreCommands, boolean monitors) {
        Ad after = raised(
                raised(Captures.ad("25-idle/after.ad"), "DCCommands", moreCommands),
                "DCCommand_QUERY_SCHEDD_ADS",
                moreCommands);
        after = raised(after, "DCSocket_SharedPortEndpointHandleListenerAccept", moreCommands);
        for (String seconds : List.of(
                "DCSocket_SharedPortEndpointHandleListenerAcceptRuntime",
                "DCCommand_QUERY_SCHEDD_ADSRuntime",
                "DIAG_CCSunauthenticated@unmapped_command_query_ads",
                "DCSocketRuntime",
                "DCPumpCycleSum")) {
            after = raised(after, seconds, 5);
        }
        Monitor monitor = new Monitor(Captures.criteria());
        monitor.accept(Captures.reading(Captures.AP1, 0, Captures.ad("25-idle/before.ad")));
        DaemonUpdate examination =
                monitor.accept(Captures.reading(Captures.AP1, 10, after)).orElseThrow();
        assertThat(examination.busy().orElseThrow().cause().kind()).isEqualTo(monitors ? "idle" : "queries");
        assertThat(examination.wants().has(ClientKind.TOPIC)).isEqualTo(!monitors);
    }

    @Test
    void twoEqualSubmittersAreNotBlamed() {
        Cause cause = changed(
                "25-submit-storm",
                ad -> raised(
                        raised(ad, "DIAG_CCSlabuser1@lab.test_handle_q", -1.25), "DIAG_CCSother@x_handle_q", 1.25));
        assertThat(cause.label()).isEqualTo("submits");
    }

    @Test
    void aUserIsNotCalledASubmitterForAnothersFewJobs() {
        UnaryOperator<Ad> fewJobs = ad -> raised(
                raised(raised(ad, "DIAG_CCSlabuser1@lab.test_handle_q", -2.4), "DIAG_CCSother@x_handle_q", 2.4),
                "JobsSubmitted",
                -3700);
        assertThat(changed("25-submit-storm", fewJobs).label()).isEqualTo("other");
        assertThat(changed("25-submit-storm", ad -> raised(fewJobs.apply(ad), "DIAG_CFSother@x", 0.001))
                        .label())
                .isEqualTo("submits: other");
        assertThat(changed("25-submit-storm", ad -> raised(ad, "JobsSubmitted", -3800))
                        .label())
                .isEqualTo("edits: labuser1");
    }

    @Test
    void mixedCommandsWithoutTimesAreOther() {
        assertThat(changed("23-submit-storm", ad -> raised(ad, "DCCommand_QUERY_JOB_ADS", 70))
                        .kind())
                .isEqualTo("other");
        // Seventy forked queries cannot take seven seconds.
        assertThat(changed("23-stalled-client", ad -> raised(ad, "DCCommand_QUERY_JOB_ADS", 70))
                        .kind())
                .isEqualTo("submits");
    }

    @Test
    void connectionsThatRunNoCommandAreTheirOwnCause() {
        assertThat(changed("23-query-storm", ad -> raised(ad, "DCCommand_QUERY_JOB_ADS", -210))
                        .kind())
                .isEqualTo("connections");
    }
}
