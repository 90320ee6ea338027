package scheddtop.diagnosis.blame;

import static java.util.stream.Collectors.joining;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.sample.topic.ResourceUser;
import scheddtop.sample.topic.Topic;
import scheddtop.text.Unit;

/** The programs that take the CPU or the disk that a schedd is short of. No one command safely makes them give way. */
public final class HostBlame {
    /** Less than this does not keep a disk busy, whatever share of the writing it is. */
    private static final double LEAST_BYTES_A_SECOND = 10 << 20;

    private static final double LEAST_CORES = 0.5;

    private HostBlame() {}

    public static Remedy cpu(RuleContext context) {
        return of(
                ResourceUser.CPU,
                ResourceUser::cores,
                LEAST_CORES,
                user -> "using " + Unit.fixed(user.cores(), 1) + " cores",
                context);
    }

    public static Remedy disk(RuleContext context) {
        return of(
                ResourceUser.DISK,
                ResourceUser::bytesPerSecond,
                LEAST_BYTES_A_SECOND,
                user -> "writing " + Unit.BYTES.format(user.bytesPerSecond()) + " a second to that disk",
                context);
    }

    private static Remedy of(
            Topic<?, ResourceUser> topic,
            ToDoubleFunction<ResourceUser> use,
            double least,
            Function<ResourceUser, String> evidence,
            RuleContext context) {
        Origin origin = Origin.proc(context.timeOf(topic));
        Remedy remedy = Remedy.NONE;
        for (ResourceUser user : Suspects.few(context.items(topic), use)) {
            if (use.applyAsDouble(user) < least) {
                continue;
            }
            if (user.pids().isEmpty()) {
                remedy = remedy.noting("HTCondor", user.program() + ", " + evidence.apply(user), origin);
            } else {
                remedy = remedy.blaming(Culprit.Kind.PROCESS, user.program(), evidence.apply(user), origin)
                        .blaming(Culprit.Kind.USER, context.userNamed(user.account()), "who runs it", origin)
                        .inspecting(
                                "ps -o pid,user,etime,pcpu,comm -p "
                                        + user.pids().stream()
                                                .map(String::valueOf)
                                                .collect(joining(",")),
                                "lists those processes");
            }
        }
        return remedy;
    }
}
