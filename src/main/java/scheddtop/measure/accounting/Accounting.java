package scheddtop.measure.accounting;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import scheddtop.measure.accounting.Probe.Role;

/** Splits a daemon's busy time into parts that do not overlap. {@code docs/numbers.md} has the recipe. */
final class Accounting {
    /** Per-user times that far exceed the time of all commands were not being published at the earlier sample. */
    private static final double PER_USER_TOLERANCE = 1.5;

    private final Change change;
    private final Map<Role, List<HotSpot>> active = new EnumMap<>(Role.class);

    private Accounting(Change change) {
        this.change = change;
        for (ProbeSlots slots : ProbeSlots.of(change.after().ad())) {
            double seconds = change.ofProbe(slots.seconds());
            double calls = slots.calls() < 0 ? NaN : change.ofProbe(slots.calls());
            if (seconds > 0 || calls > 0) {
                active.computeIfAbsent(slots.probe().role(), role -> new ArrayList<>())
                        .add(new HotSpot(slots.probe(), Activity.OTHER, seconds, calls));
            }
        }
    }

    static Interval of(Change change) {
        return new Accounting(change).interval();
    }

    private Interval interval() {
        double late = seconds(Role.LATE_COMMANDS) + change.untimedCommands();
        double sockets = seconds(Role.SOCKET)
                + seconds(Role.ENTRY_POINT)
                + seconds(Role.LATE_COMMANDS)
                + change.after().socketGap()
                - change.before().socketGap();
        double busy = change.orZero("DCSignalRuntime")
                + change.orZero("DCTimerRuntime")
                + change.orZero("DCPipeRuntime")
                + sockets;
        double commands = seconds(Role.COMMAND) + late;
        boolean byUser = !spots(Role.USER_COMMAND).isEmpty()
                && seconds(Role.USER_COMMAND) <= (commands + seconds(Role.SOCKET)) * PER_USER_TOLERANCE + 0.01;
        Role named = byUser ? Role.USER_COMMAND : Role.COMMAND;

        double unnamed = Math.max(0, commands - seconds(named));
        Attribution attribution = new Attribution(change, spots(Role.COMMAND), unnamed);
        List<HotSpot> parts = new ArrayList<>();
        for (Role role : List.of(Role.HANDLER, Role.SOCKET, named)) {
            for (HotSpot spot : spots(role)) {
                add(parts, spot.probe(), attribution.of(spot), spot.seconds(), spot.calls());
            }
        }
        double connections = seconds(Role.ENTRY_POINT) + late - seconds(named) - unnamed;
        if (byUser && change.orZero("DCCommand_RECYCLE_SHADOW") > 0) {
            // Its handler is left out of the split by user, and is then most of what remains.
            add(parts, Probe.SHADOW_REUSE, Activity.JOB_CHURN, unnamed, change.orZero("DCCommand_RECYCLE_SHADOW"));
        } else if (byUser) {
            add(parts, Probe.OTHER_COMMANDS, Activity.OTHER, unnamed, NaN);
        } else {
            add(parts, Probe.UNNAMED_COMMANDS, attribution.ofUnsplitCommands(), unnamed, change.of("DCCommands"));
        }
        add(
                parts,
                Probe.CONNECTIONS,
                attribution.ofConnections(),
                connections,
                change.of("DCSocket_SharedPortEndpointHandleListenerAccept"));
        add(parts, Probe.UNATTRIBUTED, Activity.OTHER, busy - sum(parts), NaN);

        Breakdown breakdown = new Breakdown(
                busy + change.orZero("DCSelectWaittime"),
                busy,
                sorted(parts, HotSpot.LARGEST_FIRST),
                sorted(spots(Role.NESTED), HotSpot.LARGEST_FIRST),
                sorted(
                        spots(Role.COMMAND),
                        Comparator.comparingDouble(HotSpot::calls).reversed()));
        return new Interval(change, breakdown.seconds(), breakdown, byUser ? Set.of() : attribution.candidates());
    }

    private static void add(List<HotSpot> parts, Probe probe, Activity activity, double seconds, double calls) {
        // Below a nanosecond there is only the rounding of the subtractions.
        if (seconds > 1e-9) {
            parts.add(new HotSpot(probe, activity, seconds, calls));
        }
    }

    private List<HotSpot> spots(Role role) {
        return active.getOrDefault(role, List.of());
    }

    private double seconds(Role role) {
        return sum(spots(role));
    }

    private static double sum(List<HotSpot> spots) {
        double sum = 0;
        for (HotSpot spot : spots) {
            sum += spot.seconds();
        }
        return sum;
    }

    private static List<HotSpot> sorted(List<HotSpot> spots, Comparator<HotSpot> order) {
        HotSpot[] array = spots.toArray(new HotSpot[0]);
        Arrays.sort(array, order);
        return List.of(array);
    }
}
