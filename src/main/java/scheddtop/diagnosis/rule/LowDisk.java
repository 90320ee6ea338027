package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Host;
import scheddtop.sample.topic.Cluster;
import scheddtop.sample.topic.HostUsage;
import scheddtop.sample.topic.SpoolUse;
import scheddtop.text.Shell;
import scheddtop.text.Unit;

/** The file system of the spool or of the queue log is nearly full. A schedd that cannot write its queue log exits. */
final class LowDisk implements Rule {
    /** On a large file system a small share is still plenty. */
    private static final double PLENTY_BYTES = 10.0 * (1 << 30);
    /** One job's output can take what is left. */
    private static final double LAST_BYTES = 100.0 * (1 << 20);

    record NearlyFull(CondorSetting place, double freeBytes, double totalBytes) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.BYTES.format(freeBytes) + " of " + Unit.BYTES.format(totalBytes)
                    + " left under " + place + ".";
        }

        @Override
        public Set<Effect> effects() {
            return freeBytes < LAST_BYTES ? Set.of(Effect.FILLS_DISK) : Set.of();
        }

        @Override
        public double size() {
            return -freeBytes;
        }
    }

    @Override
    public String id() {
        return "low-disk";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Host host = context.host().orElse(null);
        if (host == null) {
            return List.of();
        }
        if (!host.isVisible()) {
            // A schedd on a port of its own is found by its process id.
            context.want(CondorSetting.PID);
            return List.of();
        }
        context.want(CondorSetting.SPOOL);
        context.want(CondorSetting.JOB_QUEUE_LOG);
        return detect(CondorSetting.JOB_QUEUE_LOG, host.usage().queueLog(), host, context)
                .or(() -> detect(CondorSetting.SPOOL, host.usage().spool(), host, context))
                .stream()
                .toList();
    }

    private static Optional<Detection> detect(
            CondorSetting place, HostUsage.Space space, Host host, RuleContext context) {
        boolean low =
                space.free() < Math.min(PLENTY_BYTES, context.threshold(Threshold.LOW_DISK_SHARE) * space.total());
        if (!low) {
            return Optional.empty();
        }
        return Optional.of(Detection.of(
                Severity.criticalIf(space.free() < LAST_BYTES),
                new NearlyFull(place, space.free(), space.total()),
                Remedy.of("Make room; a schedd that cannot write its queue log exits.")
                        .blaming(
                                Culprit.Kind.FILE,
                                space.path(),
                                "whose file system is nearly full",
                                new Origin("its machine", host.time()))
                        .inspecting(
                                "du -xh --max-depth=1 " + Shell.quote(space.path()) + " | sort -h | tail",
                                "shows what is largest there")
                        .plus(fillers(space, host, context))));
    }

    /** The spool often shares its file system with the queue log. A cluster must account for the room that is used there. */
    private static Remedy fillers(HostUsage.Space space, Host host, RuleContext context) {
        if (!context.isAsked() || host.usage().spoolTotal() != space.total()) {
            return Remedy.NONE;
        }
        SpoolUse use = Suspects.one(context.items(SpoolUse.TOPIC), SpoolUse::bytes, space.total() - space.free())
                .orElse(null);
        if (use == null) {
            return Remedy.NONE;
        }
        String evidence = "with " + Unit.BYTES.format(use.bytes()) + " in the spool";
        Origin origin = new Origin("its spool", context.timeOf(SpoolUse.TOPIC));
        String owner = context.items(Cluster.TOPIC).stream()
                .filter(known -> known.cluster() == use.cluster())
                .map(Cluster::user)
                .findAny()
                .orElse(use.account());
        return owner.isEmpty()
                ? Remedy.NONE.blaming(Culprit.Kind.CLUSTER, Long.toString(use.cluster()), evidence, origin)
                : JobBlame.cluster(use.cluster(), owner, evidence, origin, context);
    }
}
