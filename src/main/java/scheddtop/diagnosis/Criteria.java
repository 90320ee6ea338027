package scheddtop.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.sample.NameFilter;

/**
 * What the user wants watched and judged.
 *
 * @param constraint only daemons whose ad satisfies it are shown
 * @param charted metrics to keep in history beside the built-in ones
 * @param recorded whether the samples are old, so that no command may act on what they name
 */
public record Criteria(
        List<Rule> rules,
        Map<Threshold, Double> thresholds,
        NameFilter names,
        @Nullable Expression constraint,
        List<Metric> charted,
        boolean recorded) {

    public Criteria(
            List<Rule> rules,
            Map<Threshold, Double> thresholds,
            NameFilter names,
            @Nullable Expression constraint,
            List<Metric> charted) {
        this(rules, thresholds, names, constraint, charted, false);
    }

    public Criteria forRecording() {
        return new Criteria(rules, thresholds, names, constraint, charted, true);
    }

    boolean satisfiedBy(Daemon daemon) {
        // A reconfig drops the totals for a while, which must not make a schedd vanish.
        Ad ad = daemon.ad().has("TotalIdleJobs") || daemon.totals().ad().size() == 0
                ? daemon.ad()
                : daemon.totals().ad();
        return constraint == null || constraint.evaluate(ad).isTrue();
    }

    public Criteria charting(Metric metric) {
        return new Criteria(
                rules,
                thresholds,
                names,
                constraint,
                Stream.concat(charted.stream(), Stream.of(metric)).distinct().toList(),
                recorded);
    }
}
