package scheddtop.diagnosis.load;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.classad.Known;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;

/** Remembers who was behind each load, since history keeps only figures. */
public final class BusySpells {
    private final int remembered;
    private final Map<DaemonId, BusySpell> open = new HashMap<>();
    private final Deque<BusySpell> ended = new ArrayDeque<>();

    public BusySpells(int remembered) {
        this.remembered = remembered;
    }

    public void note(Daemon daemon, Optional<BusyWindow> latest, long now) {
        BusyWindow window = latest.filter(BusyWindow::isHeavy).orElse(null);
        BusySpell before = open.get(daemon.id());
        if (before != null
                && (window == null
                        || window.cause().activity() != before.cause().activity())) {
            end(daemon.id());
            before = null;
        }
        // The window lags, so it is the last interval that says whether the load is still there.
        if (window == null
                || !daemon.state().answers()
                || Known.fallsShort(daemon.inInterval(Interval::duty), BusyWindow.HEAVY_DUTY)) {
            return;
        }
        long began = now - (long) (1000 * daemon.inInterval(Interval::seconds));
        BusySpell present = new BusySpell(
                daemon.id(),
                began,
                now,
                window.cause(),
                window.duty(),
                window.sentence(window.main(), Tense.PAST),
                window.main().remedy());
        open.put(daemon.id(), before == null ? present : before.followedBy(present));
    }

    public void end(DaemonId daemon) {
        BusySpell spell = open.remove(daemon);
        if (spell != null) {
            ended.addLast(spell);
        }
        if (ended.size() > remembered) {
            ended.removeFirst();
        }
    }

    public List<BusySpell> all() {
        return Stream.concat(ended.stream(), open.values().stream()).toList();
    }
}
