package scheddtop.measure.stats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import scheddtop.classad.Known;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.history.Window;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.HostUsage;
import scheddtop.sample.topic.MachineLoad;

/**
 * Divides the time that a schedd has by the time that its load takes. The passes over the queue limit themselves, so they
 * are fixed. {@code docs/numbers.md} has the method, and how it fared against real saturation.
 */
public final class Forecaster {
    private static final double SHORTEST_SECONDS = 10;
    private static final double LIGHTEST = 0.1;
    private static final double SATURATED = 0.95;
    /** An average that promises room would contradict a last interval as busy as this. */
    private static final double BURST = 0.8;
    /** One user's limit is the whole mix's only if they have this share of the jobs. */
    private static final double MOST_JOBS = 2 / 3.0;
    /** Costs per job rise a little as a schedd fills up, so the range reaches further down than up. */
    private static final double LOW = 0.7;

    private static final double HIGH = 1.1;
    /** An activity with this share of the load has to be allowed for. */
    private static final double MATTERS = 0.2;
    /** A burst of starts costs twice what their steady flow does. */
    private static final double STEADY_RATIO = 1.6;
    /** Beside its shadow, a running job takes page tables and some of the schedd's memory. */
    private static final double BYTES_BESIDE_SHADOW = 150_000;

    private static final double LONG_CALL_SHARE = 0.2;

    private Forecaster() {}

    public static Forecast of(Daemon daemon, long now) {
        Change change = daemon.baselines().lasting(Window.FIVE_MINUTES.millis()).orElse(null);
        if (change == null
                || !daemon.isSchedd()
                || !daemon.state().answers()
                || change.orZero("DCPumpCycleSum") < SHORTEST_SECONDS) {
            return Forecast.CannotTell.NOT_MEASURED;
        }
        // An average would hide a load that has only lately begun.
        Change latest = daemon.baselines().lasting(Window.STEADY.millis()).orElse(change);
        if (latest.roughDuty() >= SATURATED) {
            return Forecast.CannotTell.SATURATED;
        }
        change = latest.roughDuty() * LOW > change.roughDuty() || latest.roughDuty() < LOW * LOW * change.roughDuty()
                ? latest
                : change;
        Breakdown busy = Known.fallsShort(change.roughDuty(), LIGHTEST)
                ? null
                : Interval.between(change.before(), change.after()).breakdown();
        return busy == null ? Forecast.CannotTell.TOO_LIGHT : of(busy, change, daemon, now);
    }

    private static Forecast of(Breakdown busy, Change change, Daemon daemon, long now) {
        Map<Activity, Double> shares = new EnumMap<>(Activity.class);
        busy.spots().stream()
                .filter(spot -> !isFixed(spot))
                .forEach(spot -> shares.merge(spot.activity(), spot.seconds() / busy.seconds(), Double::sum));
        double load = shares.values().stream().mapToDouble(Double::doubleValue).sum();
        if (load < LIGHTEST) {
            return Forecast.CannotTell.TOO_LIGHT;
        }
        Predicate<Activity> matters = activity -> shares.getOrDefault(activity, 0.0) >= MATTERS * load;
        if (matters.test(Activity.MASS_ACTION)
                || daemon.delays()
                        .callsSince(change.before().time())
                        .anyMatch(call ->
                                !call.isQueuePass() && call.seconds() >= Math.max(1, LONG_CALL_SHARE * busy.busy()))) {
            return Forecast.CannotTell.DISTURBED;
        }
        if (daemon.breakdown().filter(last -> growingShare(last) >= BURST).isPresent()) {
            return Forecast.CannotTell.IN_A_BURST;
        }
        double starts = change.orZero("ShadowsStarted") + change.orZero("ShadowsRecycled");
        double exits = change.orZero("JobsExited");
        if (matters.test(Activity.JOB_CHURN) && Math.max(starts, exits) > STEADY_RATIO * Math.min(starts, exits)) {
            return Forecast.CannotTell.UNSTEADY;
        }
        double spare = 1 - (busy.duty() - load);
        double factor = spare / load;
        double low = LOW * factor;
        Optional<Host> host = Host.of(daemon, now).filter(Host::isVisible);
        if (matters.test(Activity.QUERIES)) {
            // Once the workers are all taken, the schedd does their work itself.
            low = Math.min(low, LOW * spare / (load + host.map(Host::childCores).orElse(Double.NaN)));
        }
        Optional<MachineLoad> machine =
                daemon.evidence().current(MachineLoad.TOPIC, now).map(Evidence::summary);
        double byCores = machine.map(all -> all.cores() / all.busyCores()).orElse(Double.NaN);
        if (byCores < factor) {
            low = Math.min(low, LOW * byCores);
        }
        return new Forecast.Range(
                Math.max(1, low),
                HIGH * factor,
                Collections.max(shares.entrySet(), Map.Entry.comparingByValue()).getKey(),
                byCores < factor,
                nearestCap(daemon),
                host.flatMap(process -> machine.flatMap(all -> memory(process.usage(), all, daemon))));
    }

    private static boolean isFixed(HotSpot spot) {
        return Probe.QUEUE_PASSES.contains(spot.probe().attribute())
                || spot.probe().isStatusQuery();
    }

    private static double growingShare(Breakdown busy) {
        return busy.spots().stream()
                        .filter(spot -> !isFixed(spot))
                        .mapToDouble(HotSpot::seconds)
                        .sum()
                / busy.seconds();
    }

    private static Optional<Forecast.Ceiling> nearestCap(Daemon daemon) {
        List<User> main = Users.withShareOfJobs(daemon, MOST_JOBS);
        return Stream.concat(JobCap.of(daemon).stream(), JobCap.of(daemon, main))
                .filter(cap -> cap.used() > 0)
                .max(Comparator.comparingDouble(JobCap::share))
                .map(cap -> new Forecast.Ceiling(
                        cap.setting().name(), cap.max(), cap.jobs(), Math.max(1, 1 / cap.share())));
    }

    private static Optional<Forecast.Ceiling> memory(HostUsage usage, MachineLoad machine, Daemon daemon) {
        double running = daemon.ad().number("ShadowsRunning");
        double jobs = running + machine.availableBytes() / (usage.shadowBytes() / running + BYTES_BESIDE_SHADOW);
        return usage.shadowBytes() > 0 && running > 0 && Double.isFinite(jobs)
                ? Optional.of(new Forecast.Ceiling(
                        "memory",
                        new BigDecimal(jobs, new MathContext(2)).doubleValue(),
                        "running jobs",
                        jobs / running))
                : Optional.empty();
    }
}
