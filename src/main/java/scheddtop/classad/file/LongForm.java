package scheddtop.classad.file;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/**
 * One {@code Name = value} to a line, as from {@code condor_status -long} and in a daemon history.
 *
 * <p>A blank line normally ends an ad, but people's files gain and lose blank lines. What surely starts a new ad is a
 * name that the current one already has; the ad then ends at the last blank line, unless the names, which
 * HTCondor sorts, simply run on across it.
 */
final class LongForm {
    /** A plain name, or an odd one of the statistics; a prompt such as {@code $ X=1 condor_status} is neither. */
    private static final Pattern ATTRIBUTE =
            Pattern.compile("([A-Za-z_][\\w.]*+|(?i:DIAG_|Owner_)[^=]*+)\\s*+=\\s*+[^=\\s].*", Pattern.DOTALL);

    private static final Pattern COMMAND = Pattern.compile("(.*\\s|.*/)?condor_(status|history)\\s+-.*");
    private static final Pattern PROMPT = Pattern.compile("(\\S*+\\s){0,3}\\S*[$#%>]");

    private final Consumer<Ad> each;
    private final List<String> lines = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    /** How many blank lines stand before each line that has any. */
    private final Map<Integer, Integer> blanks = new HashMap<>();

    private Ad previous = Ad.EMPTY;

    private LongForm(Consumer<Ad> each) {
        this.each = each;
    }

    static boolean startsAnAd(String row) {
        return ATTRIBUTE.matcher(row).matches() && !isCommand(row);
    }

    static void read(String text, long firstLine, Consumer<Ad> each) throws AdSyntaxException {
        LongForm form = new LongForm(each);
        long number = firstLine - 1;
        for (Iterator<String> rows = text.lines().iterator(); rows.hasNext(); ) {
            String row = rows.next().strip();
            number++;
            if (row.isEmpty()) {
                form.blanks.merge(form.lines.size(), 1, Integer::sum);
            } else if (row.startsWith("***") || isCommand(row)) {
                form.finish(form.lines.size());
            } else if (row.indexOf('=') > 0 && !row.endsWith("=") && !row.startsWith("#") && !isOpenString(row)) {
                form.add(row);
            } else if (!row.startsWith("#") && !PROMPT.matcher(row).matches()) {
                throw rows.hasNext()
                        ? new AdSyntaxException(number, "expected Name = value; was a long line wrapped?")
                        : AdSyntaxException.cutOff(number);
            }
        }
        if (!form.lines.isEmpty() && form.isCutOff(text)) {
            throw AdSyntaxException.cutOff(number);
        }
        form.finish(form.lines.size());
    }

    private static boolean isCommand(String row) {
        return row.contains("condor_")
                && !row.contains(" = ")
                && COMMAND.matcher(row).matches();
    }

    private static boolean isOpenString(String row) {
        int quote = row.indexOf('"');
        return quote >= 0 && quote == row.lastIndexOf('"');
    }

    /** Long form has no closing mark, so a cut shows only in what is missing: the attributes that sort last. */
    private boolean isCutOff(String text) {
        boolean closed = text.endsWith("\n\n");
        boolean shorterThanItsLike = lines.size() < previous.size()
                && nameOf(lines.get(0)).equalsIgnoreCase(previous.layout().name(0));
        boolean lacksIdentity = !names.contains("name") && (names.contains("addressv1") || shorterThanItsLike);
        boolean lacksEnding =
                names.contains("addressv1") && names.contains("jobqueuebirthdate") && !names.contains("wantresad");
        return !closed && (lacksIdentity || lacksEnding);
    }

    private void add(String row) {
        String name = nameOf(row);
        if (names.contains(name)) {
            finish(endOfAd(name));
        }
        names.add(name);
        lines.add(row);
    }

    /** Where the ad ends that already holds the name now met again. */
    private int endOfAd(String repeated) {
        // In a file that is double-spaced throughout, ads are parted by the widest gaps.
        int gap = blanks.entrySet().stream()
                .filter(blank -> blank.getKey() > 0)
                .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(lines.size());
        if (gap == lines.size()) {
            return gap;
        }
        List<String> before =
                lines.subList(0, gap).stream().map(LongForm::nameOf).toList();
        boolean namesRunOn =
                before.get(0).equals(repeated) && nameOf(lines.get(gap)).compareTo(before.get(gap - 1)) > 0;
        return !before.contains(repeated) || namesRunOn ? lines.size() : gap;
    }

    private void finish(int end) {
        List<String> ad = lines.subList(0, end);
        if (!ad.isEmpty()) {
            AdBuilder builder = new AdBuilder(previous);
            ad.forEach(builder::line);
            previous = builder.build();
            each.accept(previous);
        }
        ad.clear();
        blanks.clear();
        names.clear();
        lines.forEach(line -> names.add(nameOf(line)));
    }

    private static String nameOf(String row) {
        return row.substring(0, row.indexOf('=')).strip().toLowerCase(Locale.ROOT);
    }
}
