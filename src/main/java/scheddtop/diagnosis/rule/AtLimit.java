package scheddtop.diagnosis.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.diagnosis.blame.SettingBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.diagnosis.waiting.DagBlame;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.JobCap;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.User;
import scheddtop.text.Unit;

/** The schedd, or one of its users, is at or near a cap on jobs that refuses submits or keeps jobs waiting. */
final class AtLimit implements Rule {
    record Reached(JobCap cap) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            User user = cap.user();
            if (cap.max() == 0 && cap.clause().isEmpty()) {
                return daemon + tense.is() + "closed to new " + (cap.refusesSubmits() ? "submits" : "runs") + ": "
                        + cap.setting() + tense.is() + "0.";
            }
            String subject = user == null
                    ? daemon + tense.is() + (isFull() ? "full with " : "nearly full with ")
                    : daemon + "'s user " + user.account() + tense.has();
            String whose = user == null ? "every submit" : "each submit of theirs";
            return subject + cap + (isFull() && cap.refusesSubmits() ? ", so " + whose + tense.is() + "refused." : ".");
        }

        boolean isFull() {
            return cap.share() >= 1;
        }

        @Override
        public Scope scope() {
            User user = cap.user();
            return user == null ? new Scope.OfDaemon() : new Scope.OfUser(user.name());
        }

        @Override
        public Set<Effect> effects() {
            if (!isFull()) {
                return Set.of();
            }
            return switch (cap.setting()) {
                case MAX_JOBS_SUBMITTED, MAX_JOBS_PER_OWNER -> Set.of(Effect.REFUSES_SUBMITS);
                case MAX_JOBS_RUNNING, RESERVED_SWAP -> Set.of(Effect.STOPS_STARTS);
                default -> Set.of();
            };
        }

        @Override
        public double size() {
            return cap.share();
        }

        @Override
        public String variant() {
            return cap.setting().name();
        }
    }

    @Override
    public String id() {
        return "at-limit";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        context.want(CondorSetting.MAX_JOBS_SUBMITTED);
        List<JobCap> caps = new ArrayList<>(JobCap.of(context.daemon()));
        context.want(CondorSetting.MAX_JOBS_PER_OWNER);
        if (!context.users().isEmpty()) {
            JobCap.of(context.daemon(), context.users()).forEach(caps::add);
        }
        List<Detection> found = new ArrayList<>();
        for (JobCap cap : caps) {
            if (cap.share() >= context.threshold(Threshold.AT_LIMIT_SHARE) && isInTheWay(cap, context)) {
                found.add(Detection.of(
                        Severity.criticalIf(cap.share() >= 1 && cap.user() == null),
                        new Reached(cap),
                        Remedy.of(hint(cap, context)).plus(blame(cap, context))));
            }
        }
        return found;
    }

    private static boolean isInTheWay(JobCap cap, RuleContext context) {
        return switch (cap.setting()) {
            case MAX_JOBS_RUNNING, RESERVED_SWAP -> context.idleForSlots() > startedSinceCount(context);
            case START_SCHEDULER_UNIVERSE -> context.metric(Metrics.SCHEDULER_IDLE) > 0;
            case START_LOCAL_UNIVERSE -> context.metric(Metrics.LOCAL_IDLE) > 0;
            default -> true;
        };
    }

    /** The shadows are counted live, while the idle jobs may be minutes old and have started since. */
    private static double startedSinceCount(RuleContext context) {
        double counted = context.metric(Metrics.RUNNING)
                - context.daemon().totals().ad().numberOr("TotalSchedulerJobsRunning", 0)
                - context.daemon().totals().ad().numberOr("TotalLocalJobsRunning", 0);
        return Aggregate.HIGHEST.of(context.metric(Metrics.SHADOWS) - counted, 0);
    }

    private static String hint(JobCap cap, RuleContext context) {
        String setting = SettingBlame.named(cap.setting(), context);
        if (cap.share() < 1) {
            return "Send new work elsewhere before it reaches " + setting + ".";
        }
        if (cap.setting() == CondorSetting.RESERVED_SWAP) {
            return "Free memory or add swap, or lower " + setting + ".";
        }
        return cap.refusesSubmits()
                ? "Use max_idle to keep fewer jobs in the queue, or raise " + setting + "."
                : "Raise " + setting + " if memory allows, or submit elsewhere.";
    }

    private static Remedy blame(JobCap cap, RuleContext context) {
        User user = cap.user();
        Remedy setting = cap.share() >= 1 ? SettingBlame.blame(cap.setting(), context) : Remedy.NONE;
        if (cap.setting() == CondorSetting.START_SCHEDULER_UNIVERSE
                || cap.setting() == CondorSetting.MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER) {
            Remedy dag = DagBlame.crowding(name -> user == null || user.name().equals(name), context);
            if (dag.blamesAnyone()) {
                return setting.plus(dag);
            }
        }
        if (user != null) {
            return setting.blaming(Culprit.Kind.USER, user.name(), "with " + cap, context.originOf(user));
        }
        ToDoubleFunction<User> part = switch (cap.setting()) {
            case MAX_JOBS_SUBMITTED -> one -> one.jobs().total();
            case START_SCHEDULER_UNIVERSE -> one -> one.jobs().dagsRunning();
            case MAX_JOBS_RUNNING -> one -> one.jobs().running();
            default -> one -> 0;
        };
        return Suspects.one(context.users(), part)
                .map(one -> setting.blaming(
                        Culprit.Kind.USER,
                        one.name(),
                        "with " + Unit.COUNT.format(part.applyAsDouble(one)) + " of the " + cap.jobs(),
                        context.originOf(one)))
                .orElse(setting);
    }
}
