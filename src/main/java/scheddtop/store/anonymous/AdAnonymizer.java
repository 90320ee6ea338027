package scheddtop.store.anonymous;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.Kind;
import scheddtop.classad.Layout;
import scheddtop.classad.Release;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.topic.Holds;

/** Rewrites one ad. An attribute that is not known, or text whose meaning is not, is dropped. */
final class AdAnonymizer {
    private static final Pattern OF_OWNER = Pattern.compile("(?i)((?:Recent)?Owner_)(.+)_(FileTransfer\\w+)");
    private static final Pattern OF_LOG_WRITER = Pattern.compile("(?i)((?:Recent)?DIAG_CFS)(.*)");
    private static final Pattern SYSTEM_POLICY =
            Pattern.compile("(?i)(SYSTEM_PERIODIC_(?:HOLD|RELEASE|REMOVE|VACATE))_?(.*)");

    private static final Pattern THROTTLE =
            Pattern.compile("(GROUP_QUOTA_(?:DYNAMIC_)?|CONCURRENCY_LIMIT_DEFAULT_)(.+)|(.+)_LIMIT");

    /** A list such as DENY_WRITE, whose users must stay those who are refused. */
    private static final Pattern USERS = Pattern.compile("(?:[\\w.-]++@[\\w.*-]++[, ]*+)++");

    private final Pseudonyms pseudonyms;
    private final SafeNames safe = new SafeNames();

    /** The new name of each attribute of a layout; empty for one that is dropped. */
    private final Map<Layout, List<String>> renamed = new HashMap<>();

    AdAnonymizer(Pseudonyms pseudonyms) {
        this.pseudonyms = pseudonyms;
    }

    Ad of(Ad ad) {
        List<String> names = renamed.computeIfAbsent(ad.layout(), this::rename);
        AdBuilder result = new AdBuilder();
        for (int slot = 0; slot < ad.size(); slot++) {
            String name = names.get(slot);
            Kind kind = ad.layout().kind(slot);
            if (name.isEmpty()) {
                continue;
            }
            if (kind.isNumber()) {
                result.number(name, kind, ad.number(slot));
            } else if (kind == Kind.STRING) {
                textOfDaemon(name, ad.text(slot), ad).ifPresent(text -> result.string(name, text));
            } else if (safe.allows(ad.text(slot))) {
                result.expression(name, ad.text(slot));
            }
        }
        return result.build();
    }

    /** Two identities may get one stand-in, and then only the first of their attributes is kept. */
    private List<String> rename(Layout layout) {
        Set<String> taken = new HashSet<>();
        return IntStream.range(0, layout.size())
                .mapToObj(layout::name)
                .map(this::rename)
                .map(name -> taken.add(name) ? name : "")
                .toList();
    }

    private String rename(String name) {
        Matcher owner = OF_OWNER.matcher(name);
        Matcher writer = OF_LOG_WRITER.matcher(name);
        if (owner.matches()) {
            return safe.has(owner.group(3))
                    ? owner.group(1) + pseudonyms.user(owner.group(2)) + "_" + owner.group(3)
                    : "";
        }
        if (writer.matches()) {
            return writer.group(1) + pseudonyms.user(writer.group(2));
        }
        String user = name.regionMatches(true, 0, "DIAG_CCS", 0, 8)
                ? Probe.named(name).map(Probe::user).orElse(null)
                : null;
        if (user != null) {
            String handler = name.substring(Math.min(name.length(), "DIAG_CCS".length() + user.length() + 1));
            return safe.has(handler) ? "DIAG_CCS" + pseudonyms.user(user) + "_" + handler : "";
        }
        return safe.has(name) ? name : "";
    }

    /** The stand-in for a text in evidence. */
    String text(Holds.Text holds, String text) {
        return switch (holds) {
            case USER -> text.isEmpty() ? "" : pseudonyms.user(text);
            case DAEMON -> pseudonyms.daemon(text);
            case HOST -> pseudonyms.of("host", text);
            case PATH -> pseudonyms.path(text);
            case NAME -> safe.has(text) ? text : pseudonyms.of("name", text);
            case SETTING -> setting(text);
            case VALUE -> value(text);
            case PLACE -> origin(text);
            case FREE_TEXT -> pseudonyms.of("text", text);
            case OURS -> text;
        };
    }

    /** A domain gets the stand-in that it has in users' names. */
    private String value(String text) {
        if (safe.allows(text)) {
            return text;
        }
        if (USERS.matcher(text).matches()) {
            return each(text, pseudonyms::user);
        }
        return text.matches("[\\w.-]+") ? pseudonyms.domain(text) : pseudonyms.of("value", text);
    }

    private Optional<String> textOfDaemon(String attribute, String text, Ad ad) {
        return Optional.ofNullable(
                switch (attribute.toLowerCase(Locale.ROOT)) {
                    case "name" ->
                        ad.string("MyType").equalsIgnoreCase("Submitter")
                                ? pseudonyms.user(text)
                                : pseudonyms.daemon(text);
                    case "scheddname" -> pseudonyms.daemon(text);
                    case "user" -> pseudonyms.user(text);
                    case "machine", "collectorhost" -> pseudonyms.of("host", text);
                    case "myaddress" -> pseudonyms.of("address", text);
                    case "jobscompletedruntimes" -> text.matches("[\\d, ]+") ? text : null;
                    case "mytype" -> text(Holds.Text.NAME, text);
                    case "condorversion" ->
                        Release.in(text)
                                .map(release -> "$CondorVersion: " + release + " $")
                                .orElse(null);

                    case "lastnegotiationcyclescheddsoutoftime0" ->
                        each(
                                text,
                                entry -> entry.startsWith("<")
                                        ? pseudonyms.of("address", entry)
                                        : pseudonyms.daemon(entry));
                    case "lastnegotiationcyclesubmittersoutoftime0" -> each(text, pseudonyms::user);
                    default -> null;
                });
    }

    private String origin(String text) {
        return text.equals("<Default>")
                ? text
                : new SettingValue("", "", text, 0)
                        .place()
                        .map(place -> pseudonyms.path(place.file()) + ", line " + place.line())
                        .orElse("");
    }

    /** A site names its own policies. */
    private String setting(String setting) {
        if (Arrays.stream(CondorSetting.values()).anyMatch(known -> known.name().equals(setting))) {
            return setting;
        }
        Matcher throttle = THROTTLE.matcher(setting);
        if (throttle.matches()) {
            return throttle.group(1) == null
                    ? pseudonyms.of("name", throttle.group(3).toLowerCase(Locale.ROOT)) + "_LIMIT"
                    : throttle.group(1) + pseudonyms.of("name", throttle.group(2));
        }
        Matcher parts = SYSTEM_POLICY.matcher(setting);
        return !parts.matches()
                ? text(Holds.Text.NAME, setting)
                : parts.group(1) + (parts.group(2).isEmpty() ? "" : "_" + pseudonyms.of("name", parts.group(2)));
    }

    private static String each(String list, UnaryOperator<String> replace) {
        return Arrays.stream(list.split("[, ]+")).map(replace).collect(joining(", "));
    }
}
