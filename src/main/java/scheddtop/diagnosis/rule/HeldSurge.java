package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.HoldBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.stats.Totals;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.text.Unit;

/** Many jobs were held lately. Those that may have been submitted on hold, or held by someone's command, do not count. */
final class HeldSurge implements Rule {
    /** This is long enough to span two counts of the queue. */
    private static final long LATELY_MILLIS = 600_000;

    record Rise(double heldBefore, double heldNow, double failedRuns, Scope scope) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + "'s held jobs rose from " + Unit.COUNT.format(heldBefore) + " to "
                    + Unit.COUNT.format(heldNow) + " within ten minutes.";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.HOLDS_JOBS);
        }

        @Override
        public Set<Effect> symptomOf() {
            return failedRuns >= size() / 2 ? Set.of(Effect.HOLDS_JOBS) : Set.of();
        }

        @Override
        public double size() {
            return heldNow - heldBefore;
        }
    }

    @Override
    public String id() {
        return "held-surge";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double held = context.daemon().totals().ad().number("TotalHeldJobs");
        double least = context.threshold(Threshold.HELD_SURGE_JOBS);
        if (Known.fallsShort(held, least)) {
            return List.of();
        }
        Totals.Count from = null;
        double most = 0;
        for (Totals.Count count : context.daemon().totals().earlier()) {
            double rise = held - count.held();
            double meant =
                    context.ad().numberOr("JobsSubmitted", 0) - count.submitted() + commandedSince(count, context);
            double unwanted = Math.max(rise - meant, Math.min(rise, failedSince(count, context)));
            if (context.now() - count.replacedAt() <= LATELY_MILLIS
                    && unwanted > most
                    && unwanted >= Math.max(least, context.threshold(Threshold.HELD_SURGE_SHARE) * count.held())) {
                from = count;
                most = unwanted;
            }
        }

        boolean allMeant = context.known(HeldGroup.TOPIC)
                .filter(groups -> groups.time() >= context.daemon().totals().countedAt()
                        && groups.items().stream()
                                        .filter(HeldGroup::isUnwanted)
                                        .mapToDouble(HeldGroup::jobs)
                                        .sum()
                                < least)
                .isPresent();
        return from == null || allMeant ? List.of() : List.of(detect(from, held, context));
    }

    /** The schedd counts the holds of a policy with those of a command, so without a command they are all a policy's. */
    private static double commandedSince(Totals.Count count, RuleContext context) {
        return context.ad().numberOr("DCCommand_ACT_ON_JOBS", 0) > count.commands()
                ? context.ad().numberOr(Probe.MASS_FOLLOW_UP, 0) - count.actedOn()
                : 0;
    }

    private static double failedSince(Totals.Count count, RuleContext context) {
        return context.ad().numberOr("JobsShouldHold", 0) - count.heldByShadows();
    }

    /** A group is part of the rise only by as much as it exceeds all that was held before. */
    private static Detection detect(Totals.Count from, double held, RuleContext context) {
        List<HeldGroup> groups = HoldBlame.unwanted(context);
        List<HeldGroup> blamed =
                Suspects.one(groups, group -> Math.max(0, group.jobs() - from.held()), held - from.held()).stream()
                        .toList();
        return Detection.warning(
                new Rise(from.held(), held, failedSince(from, context), HoldBlame.scopeOf(blamed, context)),
                context.isAsked()
                        ? HoldBlame.of(blamed, groups, context)
                        : Remedy.of("scheddtop why gives the reasons."));
    }
}
