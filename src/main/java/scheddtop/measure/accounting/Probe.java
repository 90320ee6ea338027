package scheddtop.measure.accounting;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of a daemon's stopwatches, and its place in the accounting.
 *
 * @param attribute its name without the suffix {@code Runtime}
 * @param user whose commands it times, if it is a {@link Role#USER_COMMAND}
 */
public record Probe(String attribute, Role role, @Nullable String user, Glossary.Entry about) {
    public static final Probe UNNAMED_COMMANDS = derived("commands");
    public static final Probe OTHER_COMMANDS = derived("other-commands");
    public static final Probe SHADOW_REUSE = derived("shadow-reuse");
    public static final Probe CONNECTIONS = derived("connections");
    public static final Probe UNATTRIBUTED = derived("unattributed");
    public static final Probe SMALLER = derived("smaller");

    /** Status queries that come no faster than this are those of monitors, such as this one. */
    public static final double MONITOR_QUERIES_A_SECOND = 2;

    /** Runs once for each job that is held, released or removed, whether by a command or by a policy. */
    public static final String MASS_FOLLOW_UP = "DCTimer_SelfDrainingQueuetimerHandleract_on_job_myself_queue";

    /** The timers that walk the whole queue in one go, and so take seconds on any large schedd. */
    public static final Set<String> QUEUE_PASSES = Set.of(
            "DCTimer_PeriodicExpr", "DCTimer_timeout", "DCTimer_BuildPrioRecArrayPeriodic", "DCTimer_CleanJobQueue");

    private static final Glossary.Entry STATUS_QUERY =
            Glossary.find("DCCommand_QUERY_SCHEDD_ADS").orElseThrow();
    private static final Glossary.Entry SHADOW_UPDATES =
            Glossary.find("shadow-updates").orElseThrow();
    private static final Glossary.Entry QUEUE_SESSION =
            Glossary.find("DCCommand_QMGMT_WRITE_CMD").orElseThrow();
    private static final int MAX_KNOWN = 100_000;
    /** One object per probe, however many daemons have it and however long history refers to it. */
    private static final Map<String, Optional<Probe>> KNOWN = new HashMap<>();

    private static final String PER_USER = "DIAG_CCS";
    private static final Pattern FIGURE_OF_PROBE = Pattern.compile("(?i)^Recent|Runtime(Avg|Min|Max|Std)?$");
    private static final Set<String> ENTRY_POINTS = Set.of(
            "dcsocket_sharedportendpointhandlelisteneraccept",
            "dcsocket_dccommandhandler",
            "dcsocket_daemoncommandprotocolwaitforsocketdata");
    private static final String LATE_COMMANDS = "dcsocket_daemoncorehandlereqpayloadready";

    public enum Role {
        /** A timer, signal or pipe handler; these overlap nothing. */
        HANDLER,
        /** A socket handler that overlaps nothing. */
        SOCKET,
        /** Accepts and authenticates a client, then runs its command if the body has arrived. */
        ENTRY_POINT,
        /** Runs every command whose body came later. */
        LATE_COMMANDS,
        /** One command: the count is right, but the time covers only the runs inside an entry point. */
        COMMAND,
        /** One user's runs of one handler, by either route. */
        USER_COMMAND,
        /** Time that is also inside some other probe, such as waiting for the disk. */
        NESTED,
        /** A row computed from the others. */
        DERIVED
    }

    /** The probe of that name; nothing for totals and for nested costs that would only repeat another. */
    public static synchronized Optional<Probe> named(String attribute) {
        if (KNOWN.size() > MAX_KNOWN) {
            KNOWN.clear();
        }
        return KNOWN.computeIfAbsent(attribute, Probe::identify);
    }

    private static Optional<Probe> identify(String attribute) {
        String lower = attribute.toLowerCase(Locale.ROOT);
        if (attribute.regionMatches(true, 0, PER_USER, 0, PER_USER.length())) {
            return Optional.of(perUser(attribute));
        }
        Role role = roleOf(lower);
        Optional<Glossary.Entry> about = Glossary.find(attribute);
        if (role != Role.NESTED) {
            about = about.or(() -> Optional.of(Glossary.Entry.unknown(attribute.substring("DC".length()))));
        }
        return about.map(entry -> new Probe(attribute, role, null, entry));
    }

    /** The probe that an attribute is a figure of, such as its longest call or its recent count. */
    public static Optional<Probe> behind(String attribute) {
        return named(FIGURE_OF_PROBE.matcher(attribute).replaceAll(""));
    }

    private static Role roleOf(String lower) {
        if (lower.startsWith("dctimer_") || lower.startsWith("dcsignal_") || lower.startsWith("dcpipe_")) {
            return Role.HANDLER;
        }
        if (lower.startsWith("dcsocket_")) {
            return ENTRY_POINTS.contains(lower)
                    ? Role.ENTRY_POINT
                    : lower.equals(LATE_COMMANDS) ? Role.LATE_COMMANDS : Role.SOCKET;
        }
        return lower.startsWith("dccommand_") ? Role.COMMAND : Role.NESTED;
    }

    /** User and handler may both hold underscores, so the longest known handler wins; else cut after the domain. */
    private static Probe perUser(String attribute) {
        String both = attribute.substring(PER_USER.length());
        int afterDomain = both.indexOf('_', both.lastIndexOf('@') + 1);
        int cut = afterDomain;
        while (cut >= 0 && Glossary.findHandler(both.substring(cut + 1)).isEmpty()) {
            cut = both.indexOf('_', cut + 1);
        }
        cut = cut < 0 ? afterDomain : cut;
        String user = both.substring(0, Math.max(cut, 0));
        String handler = both.substring(cut + 1);
        Optional<Glossary.Entry> about = Identity.isShadow(user) && handler.equalsIgnoreCase("handle_q")
                ? Optional.of(SHADOW_UPDATES)
                : Glossary.findHandler(handler);
        return new Probe(attribute, Role.USER_COMMAND, user, about.orElseGet(() -> Glossary.Entry.unknown(handler)));
    }

    private static Probe derived(String name) {
        return new Probe(name, Role.DERIVED, null, Glossary.find(name).orElseThrow());
    }

    public String title() {
        return about.title();
    }

    /** The title without its capital, unless it is an attribute's own name. */
    public String titleInSentence() {
        return attribute.endsWith(title()) ? title() : Character.toLowerCase(title().charAt(0)) + title().substring(1);
    }

    /** A shadow's updates go through the same command as submits and edits do. */
    boolean isSameCommandAs(Probe other) {
        return command().title().equals(other.command().title());
    }

    private Glossary.Entry command() {
        return about.equals(SHADOW_UPDATES) ? QUEUE_SESSION : about;
    }

    boolean isSocketHandler() {
        return role == Role.SOCKET || role == Role.ENTRY_POINT || role == Role.LATE_COMMANDS;
    }

    /** Whether this times the kind of query that this monitor sends. */
    public boolean isStatusQuery() {
        return about.equals(STATUS_QUERY);
    }

    /** Who is behind it, in words; empty if the daemon does not say. */
    public String who(String monitorIdentity) {
        if (user == null) {
            return "";
        }
        // Other monitors may share this one's identity, and the schedd cannot tell them apart.
        return isStatusQuery() && user.equalsIgnoreCase(monitorIdentity)
                ? "this monitor and its like"
                : Identity.describe(user);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Probe that && attribute.equals(that.attribute);
    }

    @Override
    public int hashCode() {
        return attribute.hashCode();
    }
}
