package scheddtop.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Monitor;
import scheddtop.period.Period;
import scheddtop.period.PeriodSummary;
import scheddtop.period.PeriodTally;
import scheddtop.sample.Sample;
import scheddtop.support.Captures;

class SteadyStretchesTest {
    private static PeriodSummary summarize(Iterator<Sample> samples, AtomicInteger taken) {
        Monitor monitor = new Monitor(Captures.criteria());
        PeriodTally tally = new PeriodTally(new Period(Captures.at(0), Captures.at(5_000)));
        samples.forEachRemaining(sample -> {
            taken.incrementAndGet();
            tally.add(monitor.accept(sample).orElseThrow().daemon(), sample.time());
        });
        return tally.summary(monitor.assess(Captures.at(5_000)));
    }

    @Test
    void mostSamplesArePassedOverAndNoBusySecondOrEdgeOfAnIncidentIs() {
        Random random = new Random(3);
        List<Sample> samples = new ArrayList<>();
        Ad idle = Captures.ad("25-idle/after.ad");
        double busy = 0;
        for (int i = 0; i < 1_000; i++) {
            busy += 5 * (i >= 403 && i < 457 ? 0.95 : 0.2 * random.nextDouble());
            samples.add(Captures.reading(
                    Captures.AP1,
                    5.0 * i,
                    Captures.with(
                            idle,
                            "DCPumpCycleSum = " + 5.0 * i,
                            "DCSelectWaittime = " + (5.0 * i - busy),
                            "DCTimerRuntime = " + busy,
                            "DCTimer_PeriodicExprRuntime = " + busy,
                            "DCTimer_PeriodicExpr = " + 10 * i)));
        }
        AtomicInteger taken = new AtomicInteger();
        PeriodSummary thinned = summarize(new SteadyStretches(samples.iterator(), Long.MAX_VALUE), taken);
        PeriodSummary whole = summarize(samples.iterator(), new AtomicInteger());
        assertThat(taken).hasValueLessThan(130);
        assertThat(thinned.workload().busy()).isCloseTo(whole.workload().busy(), within(1e-6));
        assertThat(List.of(thinned, whole))
                .allSatisfy(summary -> assertThat(summary.incidents())
                        .singleElement()
                        .satisfies(incident -> assertThat(List.of(incident.since(), incident.until()))
                                .containsExactly(Captures.at(5 * 402), Captures.at(5 * 456))));
    }
}
