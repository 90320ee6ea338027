package scheddtop.show.terminal;

import com.googlecode.lanterna.SGR;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.TextColor.ANSI;
import com.googlecode.lanterna.terminal.Terminal;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import scheddtop.show.terminal.Capabilities.Depth;
import scheddtop.text.SettingException;
import scheddtop.text.Toml;

/** How one role looks, as written in a theme: {@code bold #e5484d/red on black}. A colour left out is the text's. */
record Style(@Nullable Colour foreground, @Nullable Colour background, Set<SGR> effects) {
    private static final Map<String, SGR> EFFECTS =
            Map.of("bold", SGR.BOLD, "underline", SGR.UNDERLINE, "reverse", SGR.REVERSE, "italic", SGR.ITALIC);
    private static final Pattern EXACT = Pattern.compile("#([0-9a-f]{6}|[0-9a-f]{3})(?:/(.+))?");

    /** A colour, and the one of the terminal's own sixteen that stands in for it. */
    record Colour(TextColor exact, ANSI basic) {
        TextColor at(Depth depth) {
            return switch (depth) {
                case NONE -> ANSI.DEFAULT;
                case ANSI_16 -> basic;
                case INDEXED_256 ->
                    exact instanceof ANSI
                            ? exact
                            : TextColor.Indexed.fromRGB(exact.getRed(), exact.getGreen(), exact.getBlue());
                case TRUECOLOR -> exact;
            };
        }
    }

    static Style parse(Toml.Entry entry) throws SettingException {
        Colour foreground = null;
        Colour background = null;
        Set<SGR> effects = EnumSet.noneOf(SGR.class);
        boolean behind = false;
        for (String word : entry.text().strip().toLowerCase(Locale.ROOT).split("\\s+")) {
            if (word.equals("on")) {
                behind = true;
            } else if (EFFECTS.containsKey(word)) {
                effects.add(EFFECTS.get(word));
            } else if (behind) {
                background = colour(word, entry);
            } else {
                foreground = colour(word, entry);
            }
        }
        return new Style(foreground, background, effects);
    }

    private static Colour colour(String word, Toml.Entry entry) throws SettingException {
        Matcher exact = EXACT.matcher(word);
        if (!exact.matches()) {
            ANSI named = named(word, entry);
            return new Colour(named, named);
        }
        int value = Integer.parseInt(
                exact.group(1).length() == 3 ? exact.group(1).replaceAll("\\w", "$0$0") : exact.group(1), 16);
        TextColor colour = new TextColor.RGB(value >> 16, (value >> 8) & 0xFF, value & 0xFF);
        return new Colour(colour, exact.group(2) != null ? named(exact.group(2), entry) : nearest(colour));
    }

    private static ANSI named(String word, Toml.Entry entry) throws SettingException {
        return entry.choose(
                word,
                "colour (other than #rrggbb)",
                List.of(ANSI.values()),
                colour -> colour.name().toLowerCase(Locale.ROOT).replaceFirst("(.*)_bright", "bright-$1"));
    }

    private static ANSI nearest(TextColor wanted) {
        ToDoubleFunction<ANSI> distance = colour -> Math.pow(colour.getRed() - wanted.getRed(), 2)
                + Math.pow(colour.getGreen() - wanted.getGreen(), 2)
                + Math.pow(colour.getBlue() - wanted.getBlue(), 2);
        return Arrays.stream(ANSI.values())
                .filter(colour -> colour != ANSI.DEFAULT)
                .min(Comparator.comparingDouble(distance))
                .orElseThrow();
    }

    /** Has the terminal write in this style from now on. */
    void apply(Terminal terminal, Style text, Depth depth) throws IOException {
        terminal.resetColorAndSGR();
        for (SGR effect : effects) {
            terminal.enableSGR(effect);
        }
        TextColor front = resolve(foreground, text.foreground, depth);
        if (front != ANSI.DEFAULT) {
            terminal.setForegroundColor(front);
        }
        TextColor back = resolve(background, text.background, depth);
        if (back != ANSI.DEFAULT) {
            terminal.setBackgroundColor(back);
        }
    }

    private static TextColor resolve(@Nullable Colour own, @Nullable Colour inherited, Depth depth) {
        Colour colour = own != null ? own : inherited;
        return colour == null ? ANSI.DEFAULT : colour.at(depth);
    }
}
