package scheddtop.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.diagnosis.context.Wants;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Pool;

/**
 * What one sample of a daemon came to, from which the sources of evidence learn what more is needed.
 *
 * @param faults the exceptions that rules threw, by the rule's id
 */
public record DaemonUpdate(
        Daemon daemon,
        List<Pool> pools,
        Optional<BusyWindow> busy,
        Wants wants,
        Map<String, RuntimeException> faults) {}
