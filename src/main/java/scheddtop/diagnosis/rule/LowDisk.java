package scheddtop.diagnosis.rule;

import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Culprit;
import scheddtop.diagnosis.Origin;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Host;
import scheddtop.text.Shell;
import scheddtop.text.Unit;

/** The file system of the spool or of the queue log is nearly full. A schedd that cannot write its queue log exits. */
final class LowDisk implements Rule {
    /** On a large file system a small share is still plenty. */
    private static final double PLENTY_BYTES = 10.0 * (1 << 30);

    private static final double LAST_BYTES = 100.0 * (1 << 20);

    @Override
    public String id() {
        return "low-disk";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {

        // A quiet schedd's paths come with its other settings, unless it has jobs or someone is asking.
        if (context.host().isPresent() && (context.isAsked() || context.ad().number("TotalJobAds") > 0)) {
            Stream.of(CondorSetting.SPOOL, CondorSetting.JOB_QUEUE_LOG).forEach(context::want);
        }
        return context.host()
                .flatMap(host -> Stream.of(CondorSetting.JOB_QUEUE_LOG, CondorSetting.SPOOL)
                        .filter(place -> host.freeBytes(place)
                                < Math.min(
                                        PLENTY_BYTES, context.limit(Threshold.LOW_DISK_SHARE) * host.totalBytes(place)))
                        .findFirst()
                        .map(place -> verdict(host, place, context)));
    }

    private static Verdict verdict(Host host, CondorSetting place, RuleContext context) {
        double free = host.freeBytes(place);
        String directory = host.ad().string(place + "_Path");
        return Verdict.of(
                Severity.criticalIf(free < LAST_BYTES),
                -free,
                tense -> context.name() + tense.has() + Unit.BYTES.format(free) + " of "
                        + Unit.BYTES.format(host.totalBytes(place)) + " left under " + place + ".",
                Advice.of("Make room; a schedd that cannot write its queue log exits.")
                        .blaming(
                                Culprit.Kind.FILE,
                                directory,
                                "whose file system is nearly full",
                                new Origin("its machine", host.time()))
                        .running(
                                "du -xh --max-depth=1 " + Shell.quote(directory) + " | sort -h | tail",
                                "shows what is largest there"));
    }
}
