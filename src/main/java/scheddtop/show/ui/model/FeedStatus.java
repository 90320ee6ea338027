package scheddtop.show.ui.model;

import java.util.List;
import scheddtop.diagnosis.finding.Finding;

/**
 * What a view may know of where its figures come from.
 *
 * @param saved whether this is a replay
 * @param recalled whether the time before the start has been read from a recorder's files
 * @param findings in a replay, those of the whole recording
 */
public record FeedStatus(
        String title, String pace, String notice, boolean saved, boolean recalled, List<Finding> findings) {}
