package scheddtop.collect.waiting;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.pool.CentralManager;
import scheddtop.measure.reasons.PoolState;
import scheddtop.measure.reasons.Shape;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.OutOfTime;
import scheddtop.measure.stats.Shares;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Negotiation;

/** All that is asked of one pool about why jobs wait. Its answers serve every schedd of that pool. */
public final class PoolLookup {
    /** A survey of the negotiator that is younger than this will do for a question. */
    private static final Duration FRESH = Duration.ofSeconds(5);

    /** Clocks that seem to differ by less than this differ only in when they were read. */
    private static final double SAME_CLOCK_SECONDS = 3;

    private final CentralManager manager;
    private final NegotiatorWatch negotiators;
    private final SlotCache slots;
    private final LongSupplier clock;

    public PoolLookup(CentralManager manager, LongSupplier clock) {
        this.manager = manager;
        this.negotiators = new NegotiatorWatch(manager, clock);
        this.slots = new SlotCache(manager, clock);
        this.clock = clock;
    }

    public String name() {
        return manager.name();
    }

    /** The negotiator's health and accounts. */
    public List<Evidence<?, ?>> survey() throws QueryException, InterruptedException {
        NegotiatorWatch.Survey survey = negotiators.survey(FRESH);
        return List.of(survey.negotiation(), survey.shares());
    }

    public Negotiation negotiation() throws QueryException, InterruptedException {
        return negotiators.survey(FRESH).negotiation().summary();
    }

    SlotCache slots() {
        return slots;
    }

    /** Takes by how many seconds the schedd's clock is ahead of ours, and the interval that it is configured with. */
    PoolState stateFor(List<Shape> shapes, double scheddAhead, double scheddsInterval) throws InterruptedException {
        NegotiatorWatch.Survey survey;
        try {
            survey = negotiators.survey(FRESH);
            if (survey.negotiation().summary().contact() == Negotiation.Contact.SILENT) {
                // Its cycle may have ended since, and its late answer be waiting.
                survey = negotiators.survey(Duration.ZERO);
            }
        } catch (QueryException e) {
            return PoolState.UNSEEN;
        }
        Negotiation seen = survey.negotiation().summary();
        double poolAhead = manager.clock() - clock.getAsLong() / 1000.0;
        double ahead = Math.abs(scheddAhead - poolAhead) < SAME_CLOCK_SECONDS ? poolAhead : scheddAhead;
        return new PoolState(
                NegotiatorState.of(seen, scheddsInterval),
                seen.cycleAge(),
                Math.rint(survey.negotiation().time() / 1000.0 + ahead - seen.settledAge()),
                survey.negotiation().items().stream()
                        .map(cycle -> OutOfTime.in(cycle.ad()))
                        .toList(),
                sharesFor(shapes, survey),
                new LimitLookup(manager, negotiators).of(limitsOf(shapes), survey.answering()));
    }

    private Shares sharesFor(List<Shape> shapes, NegotiatorWatch.Survey survey) throws InterruptedException {
        Shares listed = new Shares(survey.shares().items());
        if (survey.answering().isEmpty()
                || shapes.stream()
                        .allMatch(shape -> !Shape.isNegotiated(shape.job())
                                || listed.of(shape.submitter()).isPresent())) {
            return listed;
        }
        return new Shares(Stream.concat(
                        negotiators.sharesFrom(survey.answering().get()).stream(), survey.shares().items().stream())
                .toList());
    }

    private static List<String> limitsOf(List<Shape> shapes) {
        Map<String, Double> jobs = new TreeMap<>();
        shapes.forEach(shape -> shape.limits().keySet().forEach(name -> jobs.merge(name, shape.jobs(), Double::sum)));
        return jobs.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
