package scheddtop.collect.waiting;

import static java.lang.Double.NaN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.LimitsQuery;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.pool.CentralManager;
import scheddtop.measure.reasons.ConcurrencyLimit;
import scheddtop.measure.stats.SettingValue;

/** Finds how large some concurrency limits are, how much of each is in use, and by whom. */
record LimitLookup(CentralManager manager, NegotiatorWatch negotiators) {
    private static final int MOST_LIMITS = 30;
    private static final Query HOLDERS = Query.of(AdType.STARTD)
            .where("isString(ConcurrencyLimits)")
            .select(List.of("ConcurrencyLimits", "RemoteUser"))
            .streamed();

    /** Takes the names, the most wanted first, and the negotiator that answers us if there is one. */
    Map<String, ConcurrencyLimit> of(List<String> wanted, Optional<Ad> negotiator) throws InterruptedException {
        List<String> names = wanted.stream().limit(MOST_LIMITS).toList();
        if (names.isEmpty()) {
            return Map.of();
        }
        Optional<Map<String, Map<String, Double>>> holders = holders();
        Map<String, SettingValue> sizes = new HashMap<>();
        Ad inUse = Ad.EMPTY;
        try {
            if (negotiator.isPresent()) {
                for (String name : names) {
                    sizeOf(name, negotiator.get()).ifPresent(size -> sizes.put(name, size));
                }
                inUse = manager.askNegotiator(negotiator.get(), new LimitsQuery())
                        .get(0);
            }
        } catch (QueryException e) {
            // The slots still tell how much is in use, and a refused job which limit binds.
        }
        Map<String, ConcurrencyLimit> limits = new HashMap<>();
        for (String name : names) {
            Map<String, Double> byUser =
                    holders.map(all -> all.getOrDefault(name, Map.of())).orElse(Map.of());
            double onSlots = holders.isEmpty()
                    ? NaN
                    : byUser.values().stream().mapToDouble(Double::doubleValue).sum();
            Map.Entry<String, Double> largest =
                    byUser.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(Map.entry("", NaN));
            SettingValue size = sizes.getOrDefault(
                    name, new SettingValue(ConcurrencyLimit.settingsOf(name).get(0), "", "", 0));
            limits.put(
                    name,
                    new ConcurrencyLimit(
                            size.name(),
                            size.number(),
                            inUse.numberOr(name.replace('.', '_'), onSlots),
                            largest.getKey(),
                            largest.getValue()));
        }
        return limits;
    }

    private Optional<SettingValue> sizeOf(String name, Ad negotiator) throws QueryException, InterruptedException {
        for (String setting : ConcurrencyLimit.settingsOf(name)) {
            SettingValue value = negotiators.setting(negotiator, setting);
            if (!value.text().isEmpty()) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    /** By limit and user. The slots have the jobs of every schedd. */
    private Optional<Map<String, Map<String, Double>>> holders() throws InterruptedException {
        Map<String, Map<String, Double>> holders = new HashMap<>();
        try {
            manager.askCollector(
                    HOLDERS,
                    slot -> ConcurrencyLimit.namedIn(slot)
                            .forEach((name, weight) -> holders.computeIfAbsent(name, any -> new TreeMap<>())
                                    .merge(slot.string("RemoteUser"), weight, Double::sum)));
            return Optional.of(holders);
        } catch (QueryException e) {
            return Optional.empty();
        }
    }
}
