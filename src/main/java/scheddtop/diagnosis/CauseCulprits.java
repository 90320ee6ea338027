package scheddtop.diagnosis;

import java.util.Set;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Identity;
import scheddtop.text.Unit;

/** Who or what is behind a cause, from every depth of evidence that is at hand. */
final class CauseCulprits {
    private static final double FEWEST_RUNS = 10;

    private CauseCulprits() {}

    static Advice of(Cause cause, RuleContext context) {
        Activity activity = cause.activity();
        if (activity == null) {
            return Advice.NONE;
        }
        return switch (activity) {
            case SUBMITS, EDITS, QUERIES, MASS_ACTION -> ofCommands(cause, Set.of(activity), context);
            case CONNECTIONS -> ClientCulprits.behind(Set.copyOf(Activity.ALL), context);
            case OTHER ->
                cause.candidates().isEmpty()
                        ? Advice.NONE
                        : ClientCulprits.behind(Set.copyOf(cause.candidates()), context);
            case JOB_CHURN -> ofChurn(context);
            case POLICY -> QueueCulprits.behindPolicy(context);
            case NEGOTIATION -> Advice.NONE;
        };
    }

    /** Where the schedd itself names a person, a process is blamed only if it is theirs. */
    private static Advice ofCommands(Cause cause, Set<Activity> activities, RuleContext context) {
        Advice onHost = ClientCulprits.behind(activities, context);
        String user = cause.user();
        if (user == null) {
            return onHost;
        }
        return Advice.NONE
                .blaming(
                        Culprit.Kind.USER,
                        user,
                        "to whom the schedd books most of the " + cause.kind().replace('-', ' '),
                        Origin.adOf(context))
                .plus(
                        onHost.user()
                                        .map(Identity::account)
                                        .filter(Identity.account(user)::equals)
                                        .isPresent()
                                ? onHost
                                : Advice.NONE);
    }

    private static Advice ofChurn(RuleContext context) {
        return Suspects.one(context.users(), user -> user.runs().ended())
                .filter(user -> user.runs().ended() >= FEWEST_RUNS)
                .map(user -> Advice.NONE
                        .blaming(
                                Culprit.Kind.USER,
                                user.name(),
                                "with " + Unit.count(user.runs().ended(), "run") + " of about "
                                        + Unit.AGE.format(user.runs().typicalSeconds()) + " each "
                                        + user.runs().span(),
                                new Origin("submitter ad", Origin.adOf(context).time()))
                        .plus(QueueCulprits.behindChurn(user.name(), context)))
                .orElse(Advice.NONE);
    }
}
