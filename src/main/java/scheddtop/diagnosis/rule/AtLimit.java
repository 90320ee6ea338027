package scheddtop.diagnosis.rule;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Culprit;
import scheddtop.diagnosis.Limit;
import scheddtop.diagnosis.Origin;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.SettingAdvice;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Suspects;
import scheddtop.diagnosis.Tense;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.User;
import scheddtop.text.Unit;

/** The schedd, or one of its users, is at or near a limit on jobs. */
final class AtLimit implements Rule {
    private static final int USERS_NAMED = 3;

    @Override
    public String id() {
        return RuleIds.AT_LIMIT;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        context.want(CondorSetting.MAX_JOBS_SUBMITTED);

        List<Limit> all = new ArrayList<>(Limit.of(context.daemon()));
        if (!context.users().isEmpty()) {
            context.want(CondorSetting.MAX_JOBS_PER_OWNER);
            Limit.of(context.daemon(), context.users()).forEach(all::add);
        }
        all.removeIf(limit -> !(limit.share() >= context.limit(Threshold.AT_LIMIT_SHARE)));
        if (all.isEmpty()) {
            return Optional.empty();
        }
        List<Limit> near = all.stream()
                .sorted(Comparator.comparing(AtLimit::severity)
                        .thenComparingDouble(Limit::share)
                        .reversed())
                .limit(USERS_NAMED)
                .toList();
        return near.stream()
                .findFirst()
                .map(worst -> Verdict.of(
                        severity(worst),
                        worst.share(),
                        tense -> near.stream()
                                .map(limit -> evidence(limit, tense, context))
                                .collect(joining(" ")),
                        near.stream()
                                .map(limit -> blame(limit, context))
                                .reduce(Advice.of(remedy(worst, context)), Advice::plus)));
    }

    private static Severity severity(Limit limit) {
        return Severity.criticalIf(limit.share() >= 1 && limit.user() == null);
    }

    private static String evidence(Limit limit, Tense tense, RuleContext context) {
        User user = limit.user();
        boolean full = limit.share() >= 1;
        return context.name()
                + (user == null
                        ? tense.is() + (full ? "full with " : "nearly full with ")
                        : "'s user " + user.account() + tense.has())
                + limit
                + (full && limit.refusesSubmits()
                        ? ", so " + (user == null ? "every submit" : "each submit of theirs") + tense.is() + "refused."
                        : ".");
    }

    private static String remedy(Limit limit, RuleContext context) {
        String setting = SettingAdvice.named(limit.setting(), context);
        if (limit.share() < 1) {
            return "Send new work elsewhere before it reaches " + setting + ".";
        }
        if (limit.setting() == CondorSetting.RESERVED_SWAP) {
            return "Free memory or add swap, or lower " + setting + ".";
        }
        return limit.refusesSubmits()
                ? "Use max_idle to keep fewer jobs in the queue, or raise " + setting + "."
                : "Raise " + setting + " if memory allows, or submit elsewhere.";
    }

    private static Advice blame(Limit limit, RuleContext context) {
        User user = limit.user();
        Advice setting = limit.share() >= 1 ? SettingAdvice.blame(limit.setting(), context) : Advice.NONE;
        if (user != null) {
            return setting.blaming(Culprit.Kind.USER, user.name(), "with " + limit, Origin.of(user, context));
        }
        ToDoubleFunction<User> part = switch (limit.setting()) {
            case MAX_JOBS_SUBMITTED -> one -> one.jobs().total();
            case START_SCHEDULER_UNIVERSE -> one -> one.jobs().dagsRunning();
            case MAX_JOBS_RUNNING -> one -> one.jobs().running();
            default -> one -> 0;
        };
        return Suspects.one(context.users(), part)
                .map(one -> setting.blaming(
                        Culprit.Kind.USER,
                        one.name(),
                        "with " + Unit.COUNT.format(part.applyAsDouble(one)) + " of the " + limit.jobs(),
                        Origin.of(one, context)))
                .orElse(setting);
    }
}
