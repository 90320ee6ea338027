package scheddtop.show.ui.model;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.stats.Metric;
import scheddtop.sample.DaemonId;

/** All that a view may ask for, and only in answer to a key or a click. */
public interface Commands {
    /** Opens a view on top of the present one. */
    void open(Route route);

    /** Selects one daemon, or all together. */
    void select(@Nullable DaemonId daemon);

    /** Looks at a moment: with the cursor if history holds it, else by moving the replay there. */
    void goTo(long time);

    /** Pins a metric as a column or as a chart, or unpins it; true if it is now pinned. */
    boolean togglePin(Metric metric, boolean asChart);

    /** Shows a message until the next key. */
    void say(String text);

    /** Opens the answer about a daemon, and has its evidence gathered. */
    void askWhy(DaemonId daemon, Optional<String> user);

    /** Puts text on the terminal's clipboard. */
    void copy(String text);
}
