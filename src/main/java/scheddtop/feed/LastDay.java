package scheddtop.feed;

import java.util.Iterator;
import java.util.Optional;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.measure.history.History;
import scheddtop.period.Period;
import scheddtop.sample.Sample;
import scheddtop.sample.Selection;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.ArchiveException;
import scheddtop.store.recording.RecordingDirectory;

/** Reads what an unattended recorder saw in the day before a screen was opened. */
final class LastDay {
    private LastDay() {}

    static Optional<Monitor> read(RecordingDirectory directory, long until, Selection selection, Criteria criteria) {
        long from = until - History.SPAN.toMillis();
        Archive archive;
        try {
            archive = directory.open(from);
        } catch (ArchiveException nothingToRead) {
            return Optional.empty();
        }
        Monitor monitor = new Monitor(criteria);
        for (Iterator<Sample> samples = QuietStretches.of(archive, criteria, new Period(from, until))
                        .thin(archive.from(from), QuietStretches.CHART_STEP_MILLIS);
                samples.hasNext(); ) {
            Sample sample = samples.next();
            if (sample.time() < until) {
                selection.of(sample).ifPresent(monitor::accept);
            }
        }
        return Optional.of(monitor);
    }
}
