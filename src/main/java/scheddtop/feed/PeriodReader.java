package scheddtop.feed;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.period.Period;
import scheddtop.period.PeriodSummary;
import scheddtop.period.PeriodTally;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.sample.topic.WhyRound;
import scheddtop.store.recording.Archive;

/**
 * Reads periods of an archive.
 *
 * @param rewrite narrows or changes each sample before anything else sees it
 * @param useDigests whether the recorder's conclusions hold for the rewritten samples
 * @param progress is told now and then which share of a reading is done
 */
public record PeriodReader(
        Archive archive,
        Criteria criteria,
        Function<Sample, Optional<Sample>> rewrite,
        boolean useDigests,
        DoubleConsumer progress) {
    /** A digest has the sums of a quiet stretch, so a few samples of it are enough to keep the monitor up to date. */
    private static final long QUIET_STEP_MILLIS = 1_800_000;

    /** So far beyond each end of a period, an incident is followed to find when it truly began and ended. */
    private static final long FOLLOWED_MILLIS = Duration.ofHours(6).toMillis();

    /** The settings are repeated within this time. */
    private static final long SETTINGS_MILLIS = 360_000;

    public PeriodSummary summarize(Period period) {
        PeriodSummary near = read(period, ArchiveCursor.WHOLE_MILLIS);
        // A rule may need a quarter of an hour to hold, so an incident from before the period may be older than it
        // looks.
        boolean reachesFurther = near.incidents().stream()
                .anyMatch(incident -> (incident.since() < period.from()
                                && archive.start() < period.from() - ArchiveCursor.WHOLE_MILLIS)
                        || (incident.isOngoing() && archive.end() > period.to() + ArchiveCursor.WHOLE_MILLIS));
        return reachesFurther ? read(period, FOLLOWED_MILLIS) : near;
    }

    private PeriodSummary read(Period period, long margin) {
        PeriodTally tally = new PeriodTally(period);
        for (Archive pass : archive.passes()) {
            if (pass.start() <= period.to() && pass.end() >= period.from()) {
                read(
                        pass,
                        period,
                        new Period(
                                Math.max(pass.start(), period.from() - margin),
                                Math.min(pass.end(), period.to() + margin)),
                        tally);
            }
        }
        return tally.summary();
    }

    private void read(Archive pass, Period period, Period around, PeriodTally tally) {
        QuietStretches quiet = useDigests ? QuietStretches.of(pass, criteria, period) : QuietStretches.NONE;
        Monitor monitor = new Monitor(criteria, Integer.MAX_VALUE);
        for (Iterator<Sample> samples = new ReadAhead(quiet.thin(pass.from(around.from()), QUIET_STEP_MILLIS));
                samples.hasNext(); ) {
            Sample stored = samples.next();
            if (stored.time() > around.to()) {
                break;
            }
            progress.accept((double) (stored.time() - around.from()) / around.millis());
            Optional<Sample> rewritten = rewrite.apply(stored);
            rewritten.ifPresent(sample -> monitor.accept(sample)
                    .filter(any -> sample.subject().isPresent())
                    .ifPresent(result -> {
                        if (quiet.holds(result.daemon().id(), sample.time())) {
                            tally.pass(result.daemon(), sample);
                        } else {
                            tally.add(result.daemon(), sample);
                        }
                    }));
            if (rewritten.orElse(null) instanceof Sample.Evidence round
                    && round.topic().equals(WhyRound.TOPIC.id())) {
                tally.answered(round.daemon(), monitor.poolStatus(round.time()));
            }
        }
        QuietStretches.digests(pass, criteria, around, digest -> {
            if (quiet.holds(digest.daemon(), digest.period().to())
                    && criteria.names().accepts(digest.daemon().name())) {
                tally.add(digest);
            }
        });
        tally.endPass(monitor.poolStatus(around.to()), quiet::holds);
    }

    /** Gives every sample of a period, after the settings that stood at its start. */
    public void copy(Period period, Consumer<Sample> receiver) {
        Map<DaemonId, Sample> settings = new LinkedHashMap<>();
        for (Iterator<Sample> samples = archive.from(period.from() - SETTINGS_MILLIS); samples.hasNext(); ) {
            Sample sample = samples.next();
            if (sample.time() > period.to()) {
                return;
            }
            if (sample.time() >= period.from()) {
                Stream.concat(settings.values().stream(), Stream.of(sample))
                        .flatMap(kept -> rewrite.apply(kept).stream())
                        .forEach(receiver);
                settings.clear();
            } else if (sample instanceof Sample.Evidence earlier
                    && earlier.topic().equals(ConfigValue.TOPIC.id())) {
                settings.put(
                        earlier.daemon(),
                        new Sample.Evidence(period.from(), earlier.daemon(), earlier.topic(), earlier.ads()));
            }
        }
    }
}
