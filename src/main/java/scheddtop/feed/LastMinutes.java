package scheddtop.feed;

import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import scheddtop.sample.Sample;
import scheddtop.sample.Selection;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.sample.topic.HostUsage;
import scheddtop.sample.topic.UserRecord;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.ArchiveException;
import scheddtop.store.recording.RecordingDirectory;

/** What a recorder of the same pools has just seen, from which a command that answers once can start. */
final class LastMinutes {
    /** A recording that ends earlier than this is of a recorder that has stopped. */
    private static final long CURRENT_MILLIS = 60_000;

    /** More than this would take longer to decode than to measure anew. */
    private static final long MOST_BYTES = 4 << 20;

    /** The rules judge this much sample by sample. Of what is older they need only a sample now and then. */
    private static final long DETAILED_MILLIS = 30_000;

    private static final long STEP_MILLIS = 60_000;

    /** A live poll must not follow the last recorded one so closely that their interval is noise. */
    private static final long SHORTEST_INTERVAL_MILLIS = 1_000;

    /** No other evidence is taken, so that a culprit and its fix rest only on what is there now. */
    private static final Set<String> TOPICS =
            Set.of(ConfigValue.TOPIC.id(), UserRecord.TOPIC.id(), HostUsage.TOPIC.id());

    private LastMinutes() {}

    /** Nothing unless the recording is readable, current, and of exactly those pools. */
    static List<Sample> read(RecordingDirectory directory, Set<String> pools, Selection selection, long now) {
        long from = now - ArchiveCursor.WHOLE_MILLIS;
        Archive archive;
        try {
            archive = directory.open(from);
        } catch (ArchiveException nothingToRead) {
            return List.of();
        }
        while (archive.bytesBetween(from, now) > MOST_BYTES && from < now - STEP_MILLIS) {
            from += STEP_MILLIS;
        }
        if (Math.abs(now - archive.end()) > CURRENT_MILLIS) {
            return List.of();
        }
        SampleThinner thinner = new SampleThinner(archive.end() - DETAILED_MILLIS);
        Set<String> recorded = new HashSet<>();
        for (Iterator<Sample> samples = archive.from(from); samples.hasNext(); ) {
            Sample sample = samples.next();
            if (sample instanceof Sample.Listing listing) {
                recorded.add(listing.pool());
            }
            if (sample.time() >= from && isWanted(sample, now)) {
                selection.of(sample).ifPresent(thinner::add);
            }
        }
        return recorded.equals(pools) ? thinner.finish() : List.of();
    }

    private static boolean isWanted(Sample sample, long now) {
        return sample instanceof Sample.Evidence evidence
                ? TOPICS.contains(evidence.topic()) && sample.time() <= now
                : sample.time() <= now - SHORTEST_INTERVAL_MILLIS;
    }
}
