package scheddtop.feed;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.topic.ConfigValue;

/**
 * Keeps about one sample a minute of each kind and daemon. Evidence is sent when it changes, so the latest of each kind
 * comes along with any sample that is kept: a rule must not compare a new count with an old limit.
 */
final class SampleThinner {
    private static final long STEP_MILLIS = 60_000;

    private final long wholeFrom;
    private final List<Sample> kept = new ArrayList<>();
    private final Map<DaemonId, Long> dueAt = new HashMap<>();
    private final Map<DaemonId, Map<String, Sample>> skipped = new HashMap<>();

    /** Takes the time from which every sample is kept. */
    SampleThinner(long wholeFrom) {
        this.wholeFrom = wholeFrom;
    }

    void add(Sample sample) {
        if (sample instanceof Sample.Reading reading) {
            if (add(reading.daemon(), "", sample, sample.time() >= dueAt.getOrDefault(reading.daemon(), 0L))) {
                dueAt.put(reading.daemon(), sample.time() + STEP_MILLIS);
            }
        } else if (sample instanceof Sample.Evidence evidence) {
            add(evidence.daemon(), evidence.topic(), sample, evidence.topic().equals(ConfigValue.TOPIC.id()));
        } else {
            // A failure begins at the answer before it and ends at the one after, so both are kept.
            sample.subject().ifPresent(daemon -> {
                keepSkipped(daemon);
                dueAt.remove(daemon);
            });
            kept.add(sample);
        }
    }

    private boolean add(DaemonId daemon, String kind, Sample sample, boolean due) {
        Map<String, Sample> latest = skipped.computeIfAbsent(daemon, any -> new HashMap<>());
        latest.put(kind, sample);
        if (!due && sample.time() < wholeFrom) {
            return false;
        }
        keepSkipped(daemon);
        return true;
    }

    private void keepSkipped(DaemonId daemon) {
        Map<String, Sample> latest = skipped.remove(daemon);
        if (latest != null) {
            kept.addAll(latest.values());
        }
    }

    /** What was kept, with the last sample of each kind, in the order of time. */
    List<Sample> finish() {
        List.copyOf(skipped.keySet()).forEach(this::keepSkipped);
        kept.sort(Comparator.comparingLong(Sample::time));
        return List.copyOf(kept);
    }
}
