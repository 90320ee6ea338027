package scheddtop.show.terminal;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the terminal can show, as the environment tells it. */
public record Capabilities(Depth depth, boolean ascii) {
    public enum Depth {
        NONE,
        ANSI_16,
        INDEXED_256,
        TRUECOLOR
    }

    public static Capabilities of(Map<String, String> environment, boolean forceAscii) {
        String locale = Stream.of("LC_ALL", "LC_CTYPE", "LANG")
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("C");
        return new Capabilities(
                depthOf(environment),
                forceAscii || !locale.toLowerCase(Locale.ROOT).replace("-", "").contains("utf8"));
    }

    private static Depth depthOf(Map<String, String> environment) {
        String term = environment.getOrDefault("TERM", "");
        if (!environment.getOrDefault("NO_COLOR", "").isEmpty() || term.startsWith("vt") || term.equals("dumb")) {
            return Depth.NONE;
        }
        if (Set.of("truecolor", "24bit").contains(environment.getOrDefault("COLORTERM", ""))
                || term.endsWith("-direct")) {
            return Depth.TRUECOLOR;
        }
        return term.contains("256") ? Depth.INDEXED_256 : Depth.ANSI_16;
    }
}
