package scheddtop.show.ui;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.feed.Feed;
import scheddtop.feed.Playback;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.period.PeriodSummary;
import scheddtop.sample.DaemonId;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.FeedStatus;
import scheddtop.show.ui.model.Preferences;
import scheddtop.show.ui.model.Route;
import scheddtop.show.ui.model.RowOrder;
import scheddtop.show.ui.model.TimeCursor;
import scheddtop.show.ui.model.UiState;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.text.TimeFormat;
import scheddtop.text.TypedTime;

/** Owns the {@link UiState}, and is the only thing that replaces it or moves the feed through time. */
final class Controller implements Commands {
    private static final int LONG_STRIDE = 10;

    private final Feed feed;
    private final Preferences preferences;
    private final Consumer<String> clipboard;
    private UiState state = UiState.INITIAL;
    private PoolStatus poolStatus;
    private Map<DaemonId, String> names = Map.of();
    private RowOrder order = RowOrder.NONE;

    /** Until the user chooses, the selection goes to whichever daemon is in most trouble. */
    private boolean chosen;
    /** Until the first deltas are in, being busier is enough for that. */
    private boolean measured;

    private @Nullable PeriodSummary markedMoment;

    Controller(Feed feed, Preferences preferences, Consumer<String> clipboard) {
        this.clipboard = clipboard;
        this.feed = feed;
        this.preferences = preferences;
        this.poolStatus = feed.poolStatus();
        show(poolStatus);
    }

    void show(PoolStatus latest) {
        poolStatus = latest;
        names = names.size() == latest.daemons().size()
                        && latest.daemons().stream().allMatch(daemon -> names.containsKey(daemon.id()))
                ? names
                : latest.shortNames();
        order = order.next(latest);
        if (!chosen && !latest.daemons().isEmpty()) {
            Daemon worst = Collections.min(latest.daemons(), latest.byTrouble());
            boolean better = latest.daemons().stream()
                    .filter(daemon -> state.selected().equals(Optional.of(daemon.id())))
                    .allMatch(daemon -> latest.trouble(daemon) < latest.trouble(worst));
            state = !measured || better ? state.selecting(worst.id()) : state;
            measured |= latest.daemons().stream().allMatch(daemon -> daemon.polls() > 1 || daemon.failure() != null);
        }
    }

    UiState state() {
        return state;
    }

    ViewContext context() {
        Optional<Playback> playback = feed.playback();
        return new ViewContext(
                poolStatus,
                names,
                order,
                state,
                preferences,
                new FeedStatus(
                        feed.title(),
                        feed.pace(),
                        feed.notice(),
                        playback.isPresent(),
                        feed.hasRecalled(),
                        playback.map(Playback::findings).orElse(List.of())));
    }

    @Override
    public void open(Route route) {
        state = state.opening(route);
    }

    void back() {
        state = state.back();
    }

    @Override
    public void select(@Nullable DaemonId daemon) {
        state = state.selecting(daemon);
        chosen = true;
    }

    @Override
    public void goTo(long time) {
        long earliest = context().time().earliest(poolStatus.daemons());
        Playback replay = feed.playback().orElse(null);
        if (replay != null && (time > poolStatus.time() || time < earliest)) {
            replay.jump(time);
        }
        setCursor(state.cursor()
                .at(
                        replay != null
                                ? Math.max(replay.start(), Math.min(time, replay.end()))
                                : Math.max(earliest + 1, Math.min(time, poolStatus.time()))));
    }

    @Override
    public boolean togglePin(Metric metric, boolean asChart) {
        state = state.togglingPin(metric, asChart);
        feed.chart(metric);
        return (asChart ? state.pinnedCharts() : state.pinnedColumns()).contains(metric);
    }

    @Override
    public void say(String text) {
        state = state.saying(text);
    }

    @Override
    public void askWhy(DaemonId daemon, Optional<String> user) {
        select(daemon);
        open(new Route.Why(user));
        if (!context().time().isLookingBack()) {
            feed.ask(daemon);
        }
    }

    @Override
    public void copy(String text) {
        clipboard.accept(text);
    }

    void releaseCursor() {
        setCursor(state.cursor().released());
    }

    /** Acts on a key that moves between daemons or through time, given the columns of the chart in sight; false for any other. */
    boolean navigate(Action action, int timeColumns) {
        switch (action) {
            case PREVIOUS_DAEMON, UP -> selectNeighbour(-1);
            case NEXT_DAEMON, DOWN -> selectNeighbour(1);
            case MARK -> mark();
            case MARK_MOMENT -> markMoment();
            case WHY ->
                state.selected()
                        .or(() -> poolStatus.daemons().stream()
                                .min(poolStatus.byTrouble())
                                .map(Daemon::id))
                        .ifPresent(daemon -> askWhy(daemon, Optional.empty()));
            case EARLIER -> moveCursor(-1, timeColumns);
            case LATER -> moveCursor(1, timeColumns);
            case MUCH_EARLIER -> moveCursor(-LONG_STRIDE, timeColumns);
            case MUCH_LATER -> moveCursor(LONG_STRIDE, timeColumns);
            case SPAN_SHORTER -> setCursor(state.cursor().zoomed(context().span(), -1));
            case SPAN_LONGER -> setCursor(state.cursor().zoomed(context().span(), 1));
            case NEXT_FINDING -> visitFinding(1);
            case PREVIOUS_FINDING -> visitFinding(-1);
            case STEP -> step(1, timeColumns);
            case STEP_BACK -> step(-1, timeColumns);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Of several moments that the text can mean, it goes to the latest. */
    void jump(String typed) {
        Optional<Playback> replay = feed.playback();
        new TypedTime(
                        replay.map(Playback::start).orElse(context().time().earliest(poolStatus.daemons())),
                        replay.map(Playback::end).orElse(poolStatus.time()))
                .meanings(typed, context().time().time(), false).stream()
                        .max(Comparator.naturalOrder())
                        .ifPresentOrElse(
                                this::travel,
                                () -> say(
                                        "'" + typed + "' is not a time; type one such as " + TypedTime.EXAMPLES + "."));
    }

    /** A replay goes there, so that every view shows that moment. A live run can only look back with the cursor. */
    private void travel(long time) {
        feed.playback()
                .ifPresentOrElse(
                        playback -> {
                            releaseCursor();
                            playback.jump(time);
                        },
                        () -> goTo(time));
    }

    /** In order of name, since an order that changed with the load could never be walked through. */
    private void selectNeighbour(int direction) {
        List<DaemonId> daemons = poolStatus.daemons().stream().map(Daemon::id).toList();
        boolean withTotal = daemons.size() > 1 && state.route() instanceof Route.Tab && !state.shows(Action.AD);
        int here =
                state.selected().filter(daemons::contains).map(daemons::indexOf).orElse(daemons.size());
        int next = Math.floorMod(here + direction, Math.max(1, daemons.size() + (withTotal ? 1 : 0)));
        select(next < daemons.size() ? daemons.get(next) : null);
        if (state.route() instanceof Route.Why) {
            state.selected().filter(any -> !context().time().isLookingBack()).ifPresent(feed::ask);
        }
    }

    private void mark() {
        state = state.togglingMark();
        say(state.marked().size() + " marked; " + preferences.keys().viewName(Action.COMPARE)
                + " shows them side by side.");
    }

    /** The first press marks a moment, and the second compares it with the one that is then being looked at. */
    private void markMoment() {
        long moment = context().time().time();
        PeriodSummary here = PeriodSummary.at(moment, poolStatus);
        PeriodSummary first = markedMoment;
        markedMoment = first == null ? here : null;
        if (first == null) {
            say("Marked " + TimeFormat.clock(moment) + ". Go to another moment, and press "
                    + preferences.keys().hint(Action.MARK_MOMENT) + " again to see what changed.");
        } else {
            open(first.period().to() <= moment ? new Route.Change(first, here) : new Route.Change(here, first));
        }
    }

    private void moveCursor(int steps, int timeColumns) {
        ViewContext context = context();
        List<Daemon> subjects = context.subjects();
        for (int i = 0; i < Math.abs(steps) && !subjects.isEmpty(); i++) {
            setCursor(state.cursor()
                    .moved(
                            Integer.signum(steps),
                            context.axis(timeColumns).step(),
                            subjects.get(0).history(),
                            context.time().earliest(subjects),
                            context.now()));
        }
    }

    private void visitFinding(int direction) {
        long here = context().time().time();
        context().timeline().stream()
                .filter(finding -> Long.signum(finding.since() - here) == direction)
                .min(Comparator.comparingLong(finding -> Math.abs(finding.since() - here)))
                .ifPresentOrElse(
                        finding -> {
                            select(finding.daemon());
                            feed.playback().ifPresent(playback -> playback.setPlaying(false));
                            travel(finding.since());
                        },
                        () -> say("There is no " + (direction > 0 ? "later" : "earlier") + " finding."));
    }

    private void step(int direction, int timeColumns) {
        feed.playback()
                .ifPresentOrElse(
                        playback -> {
                            releaseCursor();
                            playback.step(direction);
                        },
                        () -> moveCursor(direction, timeColumns));
    }

    private void setCursor(TimeCursor cursor) {
        state = state.withCursor(cursor);
    }
}
