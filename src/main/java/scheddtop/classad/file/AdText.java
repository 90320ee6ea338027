package scheddtop.classad.file;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Parser;
import scheddtop.classad.expr.SyntaxException;

/** Reads ads from text in long, JSON, XML or bracket form, telling the form from the content. */
public final class AdText {
    private static final Pattern JSON = Pattern.compile("(\\[\\s*+)?\\{\\s*+\"|\\[\\s*+]\\s*+\\z");
    private static final Pattern XML = Pattern.compile("<(\\?xml|!DOCTYPE|classads|c>)");
    private static final Pattern BRACKETS = Pattern.compile("(\\{\\s*+)?\\[\\s*+(\\w++|'[^'\\n]*+')\\s*+=");
    private static final Pattern TABLE =
            Pattern.compile("Name\\s++(Machine|OpSys|Version)\\b.*|MyType\\s++TargetType.*", Pattern.CASE_INSENSITIVE);

    private static final Pattern QUOTATION = Pattern.compile("(?m)^>[> ]*+");

    private AdText() {}

    /** Passes on each ad. Whatever stands above or below them, such as a shell prompt or a signature, is skipped. */
    public static void read(String content, Consumer<Ad> each) throws AdSyntaxException {
        String text =
                unquoted(content.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n'));
        long line = 1;
        boolean found = false;
        for (int from = 0; from < text.length(); line++) {
            int newline = text.indexOf('\n', from);
            int to = newline < 0 ? text.length() : newline;
            String row = text.substring(from, to).strip();
            if (!row.isEmpty()) {
                int start = text.indexOf(row.charAt(0), from);
                if (startsWith(JSON, text, start)) {
                    // Each run of condor_status that was appended to the file is a document of its own.
                    to = JsonForm.read(text, start, line, each);
                    line += text.substring(start, to)
                                    .chars()
                                    .filter(c -> c == '\n')
                                    .count()
                            - 1;
                    found = true;
                } else if (startsWith(XML, text, start)) {
                    XmlForm.read(text.substring(start), line, each);
                    return;
                } else if (startsWith(BRACKETS, text, start)) {
                    readBrackets(text, start, each);
                    return;
                } else if (LongForm.startsAnAd(row)) {
                    LongForm.read(text.substring(start), line, each);
                    return;
                } else if (TABLE.matcher(row).matches()) {
                    throw new AdSyntaxException(
                            line, "this is condor_status's table, which holds no ads; save it again with -long");
                }
            }
            from = to + 1;
        }
        if (!found) {
            throw new AdSyntaxException(
                    1,
                    text.isBlank()
                            ? "the file is empty"
                            : text.indexOf('\0') >= 0
                                    ? "this is not UTF-8 text; unpack it, or save it again as UTF-8"
                                    : "no ads found; expected the output of condor_status -long, -json or -xml, in UTF-8");
        }
    }

    /** Takes off the marks with which a mail quotes. */
    private static String unquoted(String text) {
        return text.startsWith(">") || text.contains("\n>")
                ? QUOTATION.matcher(text).replaceAll("")
                : text;
    }

    private static boolean startsWith(Pattern form, String text, int start) {
        return form.matcher(text).region(start, text.length()).lookingAt();
    }

    private static void readBrackets(String text, int start, Consumer<Ad> each) throws AdSyntaxException {
        Ad previous = Ad.EMPTY;
        Matcher next = BRACKETS.matcher(text);
        try {
            for (int at = start; next.find(at); ) {
                Parser parser = new Parser(text, text.indexOf('[', next.start()));
                previous = parser.ad(previous);
                each.accept(previous);
                at = parser.position();
            }
        } catch (SyntaxException e) {
            long line =
                    1 + text.chars().limit(e.offset()).filter(c -> c == '\n').count();
            throw text.indexOf(']', e.offset()) < 0
                    ? AdSyntaxException.cutOff(line)
                    : new AdSyntaxException(line, String.valueOf(e.getMessage()));
        }
    }
}
