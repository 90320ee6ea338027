package scheddtop.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;

/** Remembers who was behind each load, since history keeps only figures. */
final class LoadLog {
    private static final double NOTABLE_DUTY = 0.25;

    private final int limit;
    private final Map<DaemonId, Load> open = new HashMap<>();
    private final Deque<Load> ended = new ArrayDeque<>();

    LoadLog(int limit) {
        this.limit = limit;
    }

    void note(Daemon daemon, Optional<Explanation> explanation, long now) {
        Explanation why =
                explanation.filter(latest -> latest.duty() >= NOTABLE_DUTY).orElse(null);
        Load before = open.get(daemon.id());
        if (before != null
                && (why == null || why.cause().activity() != before.cause().activity())) {
            end(daemon.id());
            before = null;
        }
        // The window lags, so it is the last interval that says whether the load is still there.
        if (why != null && daemon.state().answers() && daemon.inInterval(Interval::duty) >= NOTABLE_DUTY) {
            Load peak = before != null && before.duty() >= why.duty()
                    ? before
                    : new Load(
                            daemon.id(),
                            now - (long) (1000 * daemon.inInterval(Interval::seconds)),
                            now,
                            why.cause(),
                            why.duty(),
                            why.sentence(Tense.PAST),
                            why.advice());
            boolean fuller = before == null
                    || why.advice().culprits().size()
                            >= before.advice().culprits().size();
            open.put(
                    daemon.id(),
                    new Load(
                            daemon.id(),
                            requireNonNullElse(before, peak).since(),
                            now,
                            peak.cause(),
                            peak.duty(),
                            peak.sentence(),
                            fuller ? why.advice() : requireNonNull(before).advice()));
        }
    }

    void end(DaemonId daemon) {
        Load load = open.remove(daemon);
        if (load != null) {
            ended.addLast(load);
        }
        if (ended.size() > limit) {
            ended.removeFirst();
        }
    }

    List<Load> all() {
        return Stream.concat(ended.stream(), open.values().stream()).toList();
    }
}
