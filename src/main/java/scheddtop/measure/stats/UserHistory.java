package scheddtop.measure.stats;

import java.util.List;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;

/**
 * What a schedd said of its users at two earlier moments. Rates are taken against the older, so they span one to two
 * minutes; more moments would cost too much with thousands of users.
 */
public record UserHistory(
        @Nullable Checkpoint older, @Nullable Checkpoint newer) {
    static final UserHistory NONE = new UserHistory(null, null);

    private static final long APART_MILLIS = 60_000;

    public record Checkpoint(
            long time, List<Ad> submitters, @Nullable UserRecords records) {}

    UserHistory plus(Checkpoint latest) {
        if (newer == null
                || older == null
                || (older.records == null && latest.records != null && latest.time - older.time < APART_MILLIS)) {
            Checkpoint first = older == null ? latest : new Checkpoint(older.time, older.submitters, latest.records);
            return new UserHistory(first, first);
        }
        return latest.time - newer.time >= APART_MILLIS ? new UserHistory(newer, latest) : this;
    }
}
