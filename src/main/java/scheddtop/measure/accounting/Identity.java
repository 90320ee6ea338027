package scheddtop.measure.accounting;

import java.util.Locale;
import java.util.Map;

/** Tells people from the identities under which daemons and anonymous readers act. */
public final class Identity {
    private static final String ANONYMOUS = "anonymous readers";
    private static final Map<String, String> NOT_PEOPLE = Map.of(
            "condor@child", "shadows",
            "condor@family", "HTCondor's daemons",
            "condor@parent", "the master",
            "negotiator-side@matchsession", "the negotiator",
            "execute-side@matchsession", "execution points",
            "submit-side@matchsession", "access points",
            "unauthenticated@unmapped", ANONYMOUS,
            "", ANONYMOUS);

    private Identity() {}

    public static boolean isPerson(String user) {
        return !NOT_PEOPLE.containsKey(user.toLowerCase(Locale.ROOT))
                && !user.startsWith("condor@")
                && !user.startsWith("condor_pool@")
                && !isAnonymous(user);
    }

    public static boolean isShadow(String user) {
        return user.equalsIgnoreCase("condor@child");
    }

    /** A person's account name without its domain, or what the identity stands for. */
    public static String describe(String user) {
        if (isPerson(user)) {
            return account(user);
        }
        return NOT_PEOPLE.getOrDefault(
                user.toLowerCase(Locale.ROOT), isAnonymous(user) ? ANONYMOUS : "HTCondor's daemons");
    }

    private static boolean isAnonymous(String user) {
        return user.endsWith("@unmapped") || user.startsWith("CONDOR_ANONYMOUS_USER");
    }

    /** A user's name without its domain. */
    public static String account(String user) {
        return user.indexOf('@') > 0 ? user.substring(0, user.lastIndexOf('@')) : user;
    }

    /** Whether a name, with or without a domain and in any letter case, is a user's. */
    public static boolean isNamed(String user, String given) {
        return user.equalsIgnoreCase(given) || account(user).equalsIgnoreCase(given);
    }

    /** An identity that is no person's, in a form that says nothing of the site. */
    public static String withoutSite(String identity) {
        String lower = identity.toLowerCase(Locale.ROOT);
        return NOT_PEOPLE.containsKey(lower)
                ? lower
                : isAnonymous(identity) ? "unauthenticated@unmapped" : lower.substring(0, lower.indexOf('@')) + "@pool";
    }
}
