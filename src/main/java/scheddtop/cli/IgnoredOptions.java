package scheddtop.cli;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.ParseResult;

/** Says which of the options that were given would have no effect, and why. */
final class IgnoredOptions {
    private static final List<String> SCREEN = List.of("--theme", "--ascii", "--mouse", "--live");
    private static final List<String> CAPS = List.of("--max-size", "--max-age");

    /** What the main command is about to do. */
    record Use(boolean saved, boolean demo, boolean onScreen, boolean recording, boolean withoutProbes) {}

    private IgnoredOptions() {}

    static Stream<String> of(ParseResult given, Use use) {
        return Stream.of(
                        among(
                                given,
                                use.saved(),
                                "with saved data",
                                List.of("--delay", "--timeout", "--transport", "--priority-port", "--slots", "--log")),
                        among(
                                given,
                                use.saved() && !use.demo(),
                                "with files; --all-intervals reports each of their intervals",
                                List.of("--count")),
                        among(given, !use.recording(), "without --record", CAPS),
                        among(given, !use.onScreen(), "in a report", SCREEN),
                        among(given, use.onScreen() && !use.saved(), "on the screen", List.of("--timeout")),
                        among(
                                given,
                                use.withoutProbes(),
                                "in this format",
                                List.of("--columns", "--sort", "--attrs", "--user")))
                .flatMap(warnings -> warnings);
    }

    static Stream<String> beforeCommand(ParseResult given) {
        return among(
                given,
                true,
                "before a command",
                Stream.of(SCREEN, CAPS, List.of("--columns", "--sort", "--attrs"))
                        .flatMap(List::stream)
                        .toList());
    }

    private static Stream<String> among(ParseResult given, boolean ignored, String where, List<String> options) {
        return options.stream()
                .filter(option -> ignored && given.hasMatchedOption(option))
                .map(option -> option + " has no effect " + where);
    }
}
