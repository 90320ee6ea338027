package scheddtop.ui;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import scheddtop.feed.Playback;
import scheddtop.stats.Daemon;
import scheddtop.text.TimeFormat;

/** The keys that move between daemons and through time. */
final class Navigation {
    private static final int LONG_STRIDE = 10;

    private Navigation() {}

    /** Acts on a key; false if it is not one of these. */
    static boolean handle(Action action, ViewContext context) {
        switch (action) {
            case PREVIOUS_DAEMON, UP -> selectNeighbour(context, -1);
            case NEXT_DAEMON, DOWN -> selectNeighbour(context, 1);
            case MARK -> mark(context);
            case EARLIER -> moveCursor(context, -1);
            case LATER -> moveCursor(context, 1);
            case MUCH_EARLIER -> moveCursor(context, -LONG_STRIDE);
            case MUCH_LATER -> moveCursor(context, LONG_STRIDE);
            case SPAN_SHORTER -> context.state().cursor().zoom(-1);
            case SPAN_LONGER -> context.state().cursor().zoom(1);
            case NEXT_FINDING -> visitFinding(context, 1);
            case PREVIOUS_FINDING -> visitFinding(context, -1);
            case STEP -> step(context, 1);
            case STEP_BACK -> step(context, -1);
            default -> {
                return false;
            }
        }
        return true;
    }

    static void jump(ViewContext context, String typed) {
        Optional<Playback> playback = context.feed().playback();
        OptionalLong time = TimeFormat.parse(
                typed,
                context.state().cursor().time().orElse(context.now()),
                playback.map(Playback::end).orElse(context.now()));
        if (time.isEmpty()) {
            context.state().say("'" + typed + "' is not a time; type 14:02, 2026-03-17 14:02:31, -20m or +90s.");
        } else {
            travel(context, time.getAsLong());
        }
    }

    /** A replay goes there, so that every view shows that moment. A live run can only look back with the cursor. */
    private static void travel(ViewContext context, long time) {
        context.feed()
                .playback()
                .ifPresentOrElse(
                        playback -> {
                            context.state().cursor().clear();
                            playback.jump(time);
                        },
                        () -> context.goTo(time));
    }

    /** In order of name, since an order that changed with the load could never be walked through. */
    private static void selectNeighbour(ViewContext context, int direction) {
        List<Daemon> daemons = context.daemons();
        boolean withTotal = daemons.size() > 1 && context.state().view() != Action.AD;
        int here = context.selected()
                .map(selected -> daemons.stream().map(Daemon::id).toList().indexOf(selected.id()))
                .orElse(daemons.size());
        int next = Math.floorMod(here + direction, Math.max(1, daemons.size() + (withTotal ? 1 : 0)));
        context.state().select(next < daemons.size() ? daemons.get(next).id() : null);
    }

    private static void mark(ViewContext context) {
        UiState state = context.state();
        state.selected().ifPresentOrElse(daemon -> UiState.toggle(state.marked(), daemon), state.marked()::clear);
        state.say(state.marked().size() + " marked; view 4 compares them.");
    }

    private static void moveCursor(ViewContext context, int steps) {
        if (context.daemons().isEmpty()) {
            return;
        }
        TimeCursor cursor = context.state().cursor();
        for (int i = 0; i < Math.abs(steps); i++) {
            cursor.move(
                    Integer.signum(steps),
                    context.subjects().get(0).history(),
                    context.earliest(context.subjects()),
                    context.now());
        }
    }

    private static void visitFinding(ViewContext context, int direction) {
        long here = context.state().cursor().time().orElse(context.now());
        context.timeline().stream()
                .filter(finding -> Long.signum(finding.since() - here) == direction)
                .min(Comparator.comparingLong(finding -> Math.abs(finding.since() - here)))
                .ifPresentOrElse(
                        finding -> {
                            context.state().select(finding.daemon());
                            context.feed().playback().ifPresent(playback -> playback.setPlaying(false));
                            travel(context, finding.since());
                        },
                        () -> context.state()
                                .say("There is no " + (direction > 0 ? "later" : "earlier") + " finding."));
    }

    private static void step(ViewContext context, int direction) {
        context.feed()
                .playback()
                .ifPresentOrElse(
                        playback -> {
                            context.state().cursor().clear();
                            playback.step(direction);
                        },
                        () -> moveCursor(context, direction));
    }
}
