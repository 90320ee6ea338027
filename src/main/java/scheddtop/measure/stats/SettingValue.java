package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.SyntaxException;
import scheddtop.text.Unit;

/**
 * One value of a daemon's configuration, with its macros expanded.
 *
 * @param text empty if it is not set
 * @param origin as the daemon gives it, such as {@code /etc/condor/condor_config, line 7} or {@code <Default>}
 */
public record SettingValue(String name, String text, String origin, long time) {
    private static final Pattern PLACE = Pattern.compile("(/.*), line (\\d{1,9})(?:, .*)?");
    private static final int LONGEST_QUOTED = 40;

    /** A line of a configuration file. */
    public record Place(String file, int line) {}

    /** Values are not evaluated by the daemon, and one may be a formula. NaN if it is no number. */
    public double number() {
        if (!text.isEmpty() && text.length() < 16 && text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            return (double) Long.parseLong(text);
        }
        try {
            return Expression.parse(text).evaluate(Ad.EMPTY).asNumber();
        } catch (SyntaxException e) {
            return NaN;
        }
    }

    public Optional<Place> place() {
        Matcher parts = PLACE.matcher(origin);
        return parts.matches()
                ? Optional.of(new Place(parts.group(1), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    public String shown() {
        return text.isEmpty()
                ? "not set"
                : isNaN(number()) || text.length() < 4 || text.matches("(?i)true|false|0?\\.\\d+")
                        ? text
                        : Unit.PLAIN.format(number());
    }

    /** Such as "200, set in /etc/condor/condor_config, line 7". */
    public String describe() {
        String where = text.isEmpty()
                ? ""
                : origin.equals("<Default>")
                        ? "the default"
                        : "set in "
                                + place().map(at -> at.file() + ", line " + at.line())
                                        .orElse(origin);
        return shown().length() > LONGEST_QUOTED ? where : where.isEmpty() ? shown() : shown() + ", " + where;
    }
}
