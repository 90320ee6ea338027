package scheddtop.measure.reasons;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.classad.Ad;

/**
 * One concurrency limit of a pool. A figure that could not be had is NaN.
 *
 * @param holder the user whose jobs have most of it, which is {@code held}; empty if that is not known
 */
public record ConcurrencyLimit(String setting, double most, double used, String holder, double held) {
    /** A name goes into queries and commands, so only one that could be part of a setting's is taken. */
    private static final Pattern ENTRY = Pattern.compile("([\\w.]{1,100})(?::(\\d{1,9}(?:\\.\\d+)?))?");

    /** How much of each limit a job, or the slot that runs it, takes. */
    public static Map<String, Double> namedIn(Ad ad) {
        Map<String, Double> weights = new LinkedHashMap<>();
        for (String entry :
                ad.string("ConcurrencyLimits").toLowerCase(Locale.ROOT).split("[, ]+", -1)) {
            Matcher parts = ENTRY.matcher(entry);
            if (parts.matches()) {
                weights.put(parts.group(1), parts.group(2) == null ? 1 : Double.parseDouble(parts.group(2)));
            }
        }
        return weights;
    }

    /** The settings that may give a limit its size, of which the first that is set does. */
    public static List<String> settingsOf(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        int dot = upper.indexOf('.');
        return dot < 0
                ? List.of(upper + "_LIMIT", "CONCURRENCY_LIMIT_DEFAULT")
                : List.of(
                        upper + "_LIMIT",
                        "CONCURRENCY_LIMIT_DEFAULT_" + upper.substring(0, dot),
                        "CONCURRENCY_LIMIT_DEFAULT");
    }
}
