package scheddtop.show.terminal;

import static java.util.stream.Collectors.joining;

import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.input.CharacterPattern;
import com.googlecode.lanterna.input.MouseAction;
import com.googlecode.lanterna.input.MouseActionType;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decodes the extended kind of mouse report. Lanterna knows only the legacy kind, which ends at column 95. */
final class MouseReports implements CharacterPattern {
    private static final Pattern REPORT = Pattern.compile("\\x1b\\[<(\\d{1,3});(\\d{1,4});(\\d{1,4})([Mm])");
    private static final int WHEEL = 64;

    @Override
    public @Nullable Matching match(List<Character> sequence) {
        Matcher report = REPORT.matcher(sequence.stream().map(String::valueOf).collect(joining()));
        if (!report.matches()) {
            return report.hitEnd() ? Matching.NOT_YET : null;
        }
        int button = Integer.parseInt(report.group(1));
        MouseActionType type = (button & WHEEL) != 0
                ? (button & 1) == 0 ? MouseActionType.SCROLL_UP : MouseActionType.SCROLL_DOWN
                : report.group(4).equals("M") ? MouseActionType.CLICK_DOWN : MouseActionType.CLICK_RELEASE;
        return new Matching(new MouseAction(
                type,
                1,
                new TerminalPosition(Integer.parseInt(report.group(2)) - 1, Integer.parseInt(report.group(3)) - 1)));
    }
}
