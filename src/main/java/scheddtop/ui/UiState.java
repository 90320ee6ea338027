package scheddtop.ui;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Assessment;
import scheddtop.sample.DaemonId;
import scheddtop.stats.Metric;

/** What the user has chosen to look at, across all views. It belongs to the thread of the user interface. */
public final class UiState {
    private final Set<DaemonId> marked = new LinkedHashSet<>();
    private final Set<Metric> pinnedColumns = new LinkedHashSet<>();
    private final Set<Metric> pinnedCharts = new LinkedHashSet<>();
    private final TimeCursor cursor = new TimeCursor();
    private @Nullable DaemonId selected;
    private boolean settled;
    private Action view = Action.OVERVIEW;
    private String message = "";

    /** The daemon being looked at; nothing for all of them together. */
    public Optional<DaemonId> selected() {
        return Optional.ofNullable(selected);
    }

    public void select(@Nullable DaemonId daemon) {
        selected = daemon;
        settled = true;
    }

    /** Until the first deltas are in, or the user chooses, the selection goes to whichever daemon looks worst. */
    void settle(Assessment assessment) {
        if (!settled && !assessment.daemons().isEmpty()) {
            selected = Collections.min(assessment.daemons(), assessment.byTrouble())
                    .id();
            settled = assessment.daemons().stream().allMatch(daemon -> daemon.polls() > 1 || daemon.failure() != null);
        }
    }

    /** The view, by the action that opens it. */
    public Action view() {
        return view;
    }

    public void open(Action wanted) {
        view = wanted;
    }

    public TimeCursor cursor() {
        return cursor;
    }

    public Set<DaemonId> marked() {
        return marked;
    }

    public Set<Metric> pinnedColumns() {
        return pinnedColumns;
    }

    public Set<Metric> pinnedCharts() {
        return pinnedCharts;
    }

    /** The answer to the last key, shown until the next. */
    String message() {
        return message;
    }

    public void say(String text) {
        message = text;
    }

    /** Adds an item that is absent or removes one that is present; true if it is now present. */
    public static <T> boolean toggle(Set<T> set, T item) {
        return !set.remove(item) && set.add(item);
    }
}
