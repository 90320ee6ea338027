package scheddtop.measure.reasons;

import static java.lang.Double.NaN;

import java.util.List;
import java.util.Map;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.OutOfTime;
import scheddtop.measure.stats.Shares;

/**
 * What a pool's negotiator has to do with the idle jobs.
 *
 * @param silentSeconds since its last cycle
 * @param settledAt when the cycle before the last began, on the schedd's clock; NaN if that is not known
 * @param limits by name, those that the jobs ask for
 */
public record PoolState(
        NegotiatorState negotiator,
        double silentSeconds,
        double settledAt,
        List<OutOfTime> outOfTime,
        Shares shares,
        Map<String, ConcurrencyLimit> limits) {

    /** A negotiator of which nothing is known is not accused. */
    public static final PoolState UNSEEN =
            new PoolState(NegotiatorState.WORKING, NaN, NaN, List.of(), Shares.NONE, Map.of());

    /** Two cycles at the stock interval. */
    public static final double STOCK_SETTLING_SECONDS = 120;
}
