package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import scheddtop.classad.Known;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.sample.State;
import scheddtop.sample.topic.ScheddExit;

/** What the master's log says of how a schedd's process last ended. */
final class Exits {
    private Exits() {}

    static Optional<ScheddExit> last(RuleContext context) {
        List<ScheddExit> all = context.items(ScheddExit.TOPIC);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
    }

    /** Whether nobody is there to take a connection, and the process has not been heard of since it last ended. */
    static boolean isDown(RuleContext context) {
        State state = context.daemon().state();
        double started = context.originOfAd().time() - 1000 * context.daemon().uptimeSeconds();
        boolean gone = context.host().filter(host -> !host.isVisible()).isPresent();
        return (state == State.UNREACHABLE || state == State.MISSING)
                && last(context)
                        .filter(exit -> gone || Known.fallsShort(started, (double) exit.time()))
                        .isPresent();
    }
}
