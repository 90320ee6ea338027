package scheddtop.ui;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import scheddtop.stats.Daemon;

/** The keys that move between daemons and through time. */
final class Navigation {
    private static final int LONG_STRIDE = 10;

    private Navigation() {}

    /** Acts on a key; false if it is not one of these. */
    static boolean handle(Action action, Scene scene) {
        switch (action) {
            case PREVIOUS_DAEMON, UP -> selectNeighbour(scene, -1);
            case NEXT_DAEMON, DOWN -> selectNeighbour(scene, 1);
            case MARK -> mark(scene);
            case EARLIER -> moveCursor(scene, -1);
            case LATER -> moveCursor(scene, 1);
            case MUCH_EARLIER -> moveCursor(scene, -LONG_STRIDE);
            case MUCH_LATER -> moveCursor(scene, LONG_STRIDE);
            case SPAN_SHORTER -> scene.outlook().cursor().zoom(-1);
            case SPAN_LONGER -> scene.outlook().cursor().zoom(1);
            case NEXT_FINDING -> visitFinding(scene, 1);
            case PREVIOUS_FINDING -> visitFinding(scene, -1);
            case STEP -> step(scene, 1);
            case STEP_BACK -> step(scene, -1);
            default -> {
                return false;
            }
        }
        return true;
    }

    static void jump(Scene scene, String typed) {
        Optional<Playback> playback = scene.feed().playback();
        OptionalLong time = Moment.parse(
                typed,
                scene.outlook().cursor().time().orElse(scene.now()),
                playback.map(Playback::end).orElse(scene.now()));
        if (time.isEmpty()) {
            scene.outlook().say("'" + typed + "' is not a time; type 14:02, 2026-03-17 14:02:31, -20m or +90s.");
        } else {
            travel(scene, time.getAsLong());
        }
    }

    /** A replay goes there, so that every view shows that moment. A live run can only look back with the cursor. */
    private static void travel(Scene scene, long time) {
        scene.feed()
                .playback()
                .ifPresentOrElse(
                        playback -> {
                            scene.outlook().cursor().clear();
                            playback.jump(time);
                        },
                        () -> scene.goTo(time));
    }

    /** In order of name, since an order that changed with the load could never be walked through. */
    private static void selectNeighbour(Scene scene, int direction) {
        List<Daemon> daemons = scene.daemons();
        boolean withTotal = daemons.size() > 1 && scene.outlook().view() != Action.AD;
        int here = scene.selected()
                .map(selected -> daemons.stream().map(Daemon::id).toList().indexOf(selected.id()))
                .orElse(daemons.size());
        int next = Math.floorMod(here + direction, Math.max(1, daemons.size() + (withTotal ? 1 : 0)));
        scene.outlook().select(next < daemons.size() ? daemons.get(next).id() : null);
    }

    private static void mark(Scene scene) {
        Outlook outlook = scene.outlook();
        outlook.selected().ifPresentOrElse(daemon -> Outlook.toggle(outlook.marked(), daemon), outlook.marked()::clear);
        outlook.say(outlook.marked().size() + " marked; view 4 compares them.");
    }

    private static void moveCursor(Scene scene, int steps) {
        if (scene.daemons().isEmpty()) {
            return;
        }
        TimeCursor cursor = scene.outlook().cursor();
        for (int i = 0; i < Math.abs(steps); i++) {
            cursor.move(
                    Integer.signum(steps),
                    scene.subjects().get(0).history(),
                    scene.earliest(scene.subjects()),
                    scene.now());
        }
    }

    private static void visitFinding(Scene scene, int direction) {
        long here = scene.outlook().cursor().time().orElse(scene.now());
        scene.timeline().stream()
                .filter(finding -> Long.signum(finding.since() - here) == direction)
                .min(Comparator.comparingLong(finding -> Math.abs(finding.since() - here)))
                .ifPresentOrElse(
                        finding -> {
                            scene.outlook().select(finding.daemon());
                            scene.feed().playback().ifPresent(playback -> playback.setPlaying(false));
                            travel(scene, finding.since());
                        },
                        () -> scene.outlook()
                                .say("There is no " + (direction > 0 ? "later" : "earlier") + " finding."));
    }

    private static void step(Scene scene, int direction) {
        scene.feed()
                .playback()
                .ifPresentOrElse(
                        playback -> {
                            scene.outlook().cursor().clear();
                            playback.step(direction);
                        },
                        () -> moveCursor(scene, direction));
    }
}
