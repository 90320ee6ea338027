package scheddtop.collect.evidence;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.SourceFault;

/** The one policy for our own bugs: each costs only the part that has it, is logged once, and is stated in the answer. */
public final class Faults {
    private final Consumer<String> log;
    private final Set<String> logged = ConcurrentHashMap.newKeySet();

    public Faults(Consumer<String> log) {
        this.log = log;
    }

    /** Logs a source's exception, and makes the evidence that tells of it. */
    public Evidence<?, ?> of(String source, RuntimeException bug, long now) {
        log(source, bug);
        return SourceFault.TOPIC.withSummary(now, SourceFault.of(source, bug));
    }

    /** The message is left out, as it may quote an ad. */
    public void log(String part, RuntimeException bug) {
        if (logged.add(part + bug.getClass())) {
            log.accept("fault in " + part + ": " + bug.getClass().getName() + " at "
                    + Arrays.toString(bug.getStackTrace()));
        }
    }
}
