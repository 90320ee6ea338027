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
import java.util.stream.IntStream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/**
 * One {@code Name = value} to a line, as from {@code condor_status -long} and in a daemon history.
 *
 * <p>A blank line ends an ad, but people's files gain and lose blank lines. So a name that the ad already has also
 * starts a new one, and a blank line does not where every line has one, or where the sorted names of a long ad simply
 * run on across it.
 */
final class LongForm {
    /** A plain name, or an odd one of the statistics; a prompt such as {@code $ X=1 condor_status} is neither. */
    private static final Pattern ATTRIBUTE =
            Pattern.compile("([A-Za-z_][\\w.]*+|(?i:DIAG_|Owner_)[^=]*+)\\s*+=\\s*+[^=\\s].*", Pattern.DOTALL);

    private static final Pattern SPACED_ATTRIBUTE = Pattern.compile("[A-Za-z_][\\w.]*+ = \\S.*");
    private static final Pattern COMMAND = Pattern.compile("(.*\\s|.*/)?condor_(status|history)\\s+-.*");
    private static final Pattern PROMPT = Pattern.compile("(\\S*+\\s){0,3}\\S*[$#%>]");

    /** Below this many lines, names may be in order across a blank line by chance. */
    private static final int LONG_AD = 20;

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
                if (row.startsWith("***")) {
                    // A history's records are not sorted, and have a closing line of their own.
                    form.blanks.clear();
                }
                form.finish(form.lines.size());
            } else if (form.isAttribute(row)) {
                form.add(row);
            } else if (!row.startsWith("#") && !PROMPT.matcher(row).matches()) {
                form.checkClosingText(row, number, rows);
            }
        }
        if (!form.lines.isEmpty() && !text.endsWith("\n\n") && form.isCutOff()) {
            throw AdSyntaxException.cutOff(number);
        }
        form.finish(form.lines.size());
    }

    /** Text may follow the last ad, if no attribute follows it. Reads the remaining rows. */
    private void checkClosingText(String row, long number, Iterator<String> rows) throws AdSyntaxException {
        boolean parted =
                lines.isEmpty() || blanks.containsKey(lines.size()) || row.startsWith("```") || row.startsWith("--");
        int attributesBelow = 0;
        while (rows.hasNext()) {
            attributesBelow += SPACED_ATTRIBUTE.matcher(rows.next().strip()).matches() ? 1 : 0;
        }
        if (attributesBelow > 0) {
            throw new AdSyntaxException(
                    number,
                    parted
                            ? "there is text between the ads here; remove it, or start its lines with #"
                            : "expected Name = value; was a long line wrapped?");
        }
        if (!parted && (isOpenString(row) || row.endsWith("=") || isCutOff())) {
            throw AdSyntaxException.cutOff(number);
        }
    }

    private static boolean isCommand(String row) {
        return row.contains("condor_")
                && !row.contains(" = ")
                && COMMAND.matcher(row).matches();
    }

    /** Within an ad any name will do. After a gap it must look like one, since a signature may hold an equals sign. */
    private boolean isAttribute(String row) {
        return row.indexOf('=') > 0
                && !row.endsWith("=")
                && !row.startsWith("#")
                && !isOpenString(row)
                && (!blanks.containsKey(lines.size()) || ATTRIBUTE.matcher(row).matches());
    }

    private static boolean isOpenString(String row) {
        int quote = row.indexOf('"');
        return quote >= 0 && quote == row.lastIndexOf('"');
    }

    /** Long form has no closing mark, so a cut shows only in what is missing: the attributes that sort last. */
    private boolean isCutOff() {
        boolean shorterThanItsLike = lines.size() < previous.size()
                && nameOf(lines.get(0)).equalsIgnoreCase(previous.layout().name(0));
        boolean lacksIdentity = !names.contains("name") && (names.contains("addressv1") || shorterThanItsLike);
        boolean lacksEnding =
                names.contains("addressv1") && names.contains("jobqueuebirthdate") && !names.contains("wantresad");
        return lacksIdentity || lacksEnding;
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
        return !before.contains(repeated) || (before.get(0).equals(repeated) && namesRunOn(gap)) ? lines.size() : gap;
    }

    private boolean namesRunOn(int at) {
        return nameOf(lines.get(at)).compareTo(nameOf(lines.get(at - 1))) > 0;
    }

    private void finish(int end) {
        List<String> ad = lines.subList(0, end);
        int spacing = end <= 2
                ? 0
                : IntStream.range(1, end)
                        .map(at -> blanks.getOrDefault(at, 0))
                        .min()
                        .orElseThrow();
        for (int from = 0, to = 1; to <= end; to++) {
            if (to == end || (blanks.getOrDefault(to, 0) > spacing && !(end >= LONG_AD && namesRunOn(to)))) {
                AdBuilder builder = new AdBuilder(previous);
                ad.subList(from, to).forEach(builder::line);
                previous = builder.build();
                each.accept(previous);
                from = to;
            }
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
