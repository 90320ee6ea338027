package scheddtop.feed;

import java.util.Optional;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.measure.stats.Metric;
import scheddtop.sample.DaemonId;

/** What the screen shows: a live pool, or saved samples. It belongs to the thread of the user interface. */
public interface Feed {
    /** Moves on to the present, briefly enough not to hold up a key; true if there is anything new to show. */
    boolean advance();

    PoolStatus poolStatus();

    /** The pool or the file. */
    String title();

    /** How time passes, such as "every 5 s". */
    String pace();

    /** Lengthens (+1) or shortens (-1) the interval, or raises or lowers the speed of a replay. */
    void adjust(int direction);

    /** Something that the header should say for as long as it is so; empty if there is nothing. */
    String notice();

    /** Keeps a metric in history. */
    void chart(Metric metric);

    /** Why there is nothing to watch, once that is certain. */
    default Optional<String> startupError() {
        return Optional.empty();
    }

    /** Whether a live pool's earlier history has been read from a recorder's files. */
    default boolean hasRecalled() {
        return false;
    }

    /** Says whether the pool's slots are being looked at. */
    default void showSlots(boolean shown) {}

    /** A person asks why. A replay has only the answers that were recorded. */
    default void ask(DaemonId daemon) {}

    /** Saves the recent past, and says where. */
    String save();

    /** The controls of a replay; nothing if this is live. */
    default Optional<Playback> playback() {
        return Optional.empty();
    }
}
