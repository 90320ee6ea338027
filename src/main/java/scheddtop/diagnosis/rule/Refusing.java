package scheddtop.diagnosis.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.SettingBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.topic.Refusals;
import scheddtop.text.Unit;

/** The schedd turns submits away. It then looks idle, and so would be the first choice for more. */
final class Refusing implements Rule {
    /** Fewer than this may be a slip of someone's, who has given up by now. */
    private static final double FEWEST_REFUSALS = 3;

    /** Clients that were last refused longer ago have got in, or given up. */
    private static final long LATELY_MILLIS = 60_000;

    enum Reason {
        AUTHORIZATION,
        AUTHENTICATION,
        REQUIREMENT
    }

    /** With {@code all}, several were refused and no job has got in meanwhile. */
    record TurnedAway(Reason reason, double refusals, double clients, boolean all) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String why = switch (reason) {
                case AUTHORIZATION -> ", as WRITE" + tense.is() + "denied to them";
                case AUTHENTICATION ->
                    ", as their authentication" + tense.of("fails", "failed").stripTrailing();
                case REQUIREMENT -> ", most likely by a submit requirement";
            };
            return daemon
                    + tense.of("has refused", "refused")
                    + Unit.count(refusals, "submit")
                    + (clients > 0 ? " of " + Unit.count(clients, "client") : "")
                    + why
                    + (all ? ", and none got through." : ".");
        }

        @Override
        public Set<Effect> effects() {
            return all ? Set.of(Effect.REFUSES_SUBMITS, Effect.TAKES_NO_WORK) : Set.of();
        }

        @Override
        public double size() {
            return refusals;
        }

        @Override
        public String variant() {
            return reason.name();
        }
    }

    @Override
    public String id() {
        return "refusing";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        if (!context.daemon().state().answers()) {
            return List.of();
        }
        // A schedd that is closed on purpose is no finding, but pick must know of it.
        context.want(CondorSetting.DENY_WRITE);
        List<Detection> found = new ArrayList<>();
        List<Refusals> logged = context.items(Refusals.TOPIC);
        if (!logged.isEmpty()) {
            logged(Reason.AUTHORIZATION, logged, context).ifPresent(found::add);
            logged(Reason.AUTHENTICATION, logged, context).ifPresent(found::add);
        }
        context.recent().flatMap(change -> uncommitted(change, context)).ifPresent(found::add);
        return found;
    }

    /** One stranger is no alarm, and neither is one account that was shut out while others work on. */
    private static Optional<Detection> logged(Reason reason, List<Refusals> logged, RuleContext context) {
        List<Refusals> clients = logged.stream()
                .filter(one -> one.request() == Refusals.Request.SUBMIT
                        && context.now() - one.last() <= LATELY_MILLIS
                        && one.level().isEmpty() == (reason == Reason.AUTHENTICATION))
                .filter(one -> !isShutOutByName(one, context))
                .toList();
        double refusals = clients.stream().mapToDouble(Refusals::count).sum();
        if (refusals < FEWEST_REFUSALS) {
            return Optional.empty();
        }
        long distinct = clients.stream().map(Refusing::nameOf).distinct().count();
        // Those who fail to authenticate have no names, so all of a machine's own users look like one.
        boolean several = distinct > 1
                || clients.stream()
                        .anyMatch(one ->
                                one.user().isEmpty() && one.fromItsMachine() && one.count() >= 2 * FEWEST_REFUSALS);
        boolean known = clients.stream()
                .anyMatch(one ->
                        context.users().stream().anyMatch(user -> user.name().equals(one.user())));

        long insistent = clients.stream()
                .filter(one -> one.count() >= FEWEST_REFUSALS)
                .map(Refusing::nameOf)
                .distinct()
                .count();
        boolean all = several && noneGotIn(known || distinct >= FEWEST_REFUSALS || insistent > 1, context);

        Origin origin = new Origin("its log", context.timeOf(Refusals.TOPIC));
        Remedy remedy = reason == Reason.AUTHORIZATION
                ? Remedy.of("If they should get in, mend ALLOW_WRITE or DENY_WRITE.")
                        .plus(policy(context))
                : Remedy.of(
                        "Their credentials are missing or expired, or not of a kind that SEC_WRITE_AUTHENTICATION_METHODS lists.");
        for (Refusals one : clients.subList(0, Math.min(Suspects.MOST_NAMED, clients.size()))) {
            remedy = remedy.noting("refused", nameOf(one) + ", " + Unit.count(one.count(), "time"), origin);
        }
        Severity severity =
                all || known || distinct >= FEWEST_REFUSALS ? Severity.criticalIf(all && distinct > 1) : Severity.NOTE;
        return Optional.of(Detection.of(severity, new TurnedAway(reason, refusals, (double) distinct, all), remedy)
                .since(clients.stream().mapToLong(Refusals::first).min().orElseThrow()));
    }

    private static boolean isShutOutByName(Refusals client, RuleContext context) {
        String account = Identity.account(client.user());
        return !account.isEmpty()
                && context.setting(CondorSetting.DENY_WRITE).stream()
                        .flatMap(list -> Stream.of(list.text().split("[,\\s]+")))
                        .anyMatch(entry -> entry.startsWith(account + "@"));
    }

    /**
     * A few seconds without a submit say nothing of a quiet schedd, unless those refused are its usual users, or many,
     * or several who keep trying.
     */
    private static boolean noneGotIn(boolean telling, RuleContext context) {
        Change watched = context.daemon().baselines().lasting(LATELY_MILLIS).orElse(null);
        return context.ad().number("RecentJobsSubmitted") == 0
                || (watched != null
                        && watched.of("JobsSubmitted") == 0
                        && (telling || watched.after().time() - watched.before().time() >= LATELY_MILLIS));
    }

    private static String nameOf(Refusals client) {
        return client.user().isEmpty() ? "someone on " + client.host() : client.user();
    }

    /** Either list may be the one, so one is blamed only where the other is empty. */
    private static Remedy policy(RuleContext context) {
        Optional<SettingValue> denied = context.setting(CondorSetting.DENY_WRITE);
        if (denied.filter(list -> list.text().isEmpty()).isPresent()) {
            return SettingBlame.blame(CondorSetting.ALLOW_WRITE, context);
        }
        return denied.map(list -> Remedy.NONE.noting(
                        "setting", "DENY_WRITE, " + list.describe(), new Origin("its configuration", list.time())))
                .orElse(Remedy.NONE);
    }

    /** A requirement's refusal is not logged. Its jobs count as submitted, but the queue is never synced for them. */
    private static Optional<Detection> uncommitted(Change change, RuleContext context) {
        double sessions = change.orZero("DCCommand_QMGMT_WRITE_CMD");
        if (sessions < FEWEST_REFUSALS
                || change.orZero("JobsSubmitted") < sessions - 1
                || change.orZero("DCfsync") > 0
                || Known.showsNone(context.ad().number("DCfsync"))
                || context.metric(Metrics.UNMATERIALIZED) > 0
                || context.setting(CondorSetting.SUBMIT_REQUIREMENT_NAMES)
                        .filter(names -> !names.text().isEmpty())
                        .isEmpty()) {
            return Optional.empty();
        }
        List<String> users = context.recentInterval().map(Interval::breakdown).stream()
                .flatMap(busy -> busy.spots().stream())
                .filter(spot -> spot.probe().attribute().endsWith("_handle_q"))
                .flatMap(spot -> Stream.ofNullable(spot.probe().user()))
                .filter(Identity::isPerson)
                .distinct()
                .toList();
        Remedy remedy = Remedy.of("Their condor_submit prints which requirement, and why.")
                .plus(SettingBlame.blame(CondorSetting.SUBMIT_REQUIREMENT_NAMES, context));
        for (String user : users.subList(0, Math.min(Suspects.MOST_NAMED, users.size()))) {
            remedy = remedy.noting("refused", user, context.originOfAd());
        }
        boolean several = users.size() > 1;
        return Optional.of(Detection.of(
                several ? Severity.WARNING : Severity.NOTE,
                new TurnedAway(Reason.REQUIREMENT, sessions, users.size(), several),
                remedy));
    }
}
