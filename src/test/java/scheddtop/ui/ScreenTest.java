package scheddtop.ui;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.googlecode.lanterna.TextColor;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.report.TextReport;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.support.Captures;
import scheddtop.terminal.Capabilities;
import scheddtop.terminal.Themes;

class ScreenTest {
    private static List<String> names(String screen) {
        return Pattern.compile("(?m)^│.[ !]+(ap\\d+|all) ")
                .matcher(screen)
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    /** With -Dscheddtop.rewriteScreens, the expected screens are written anew, to be read in the diff. */
    @ParameterizedTest
    @CsvSource({
        "overview,80,24,Down",
        "overview-wide,200,50,Down",
        "overview-all,80,24,End",
        "hot-spots,80,24,Down Down 2",
        "hot-spots-by-user,100,30,Down 2 g w",
        "probes,160,24,Down 2 g g",
        "trends,80,24,Down Down 3 H H H H H",
        "trends-wide,200,50,Down Down 3",
        "compare,80,24,4",
        "pool,80,24,5",
        "findings,80,24,6",
        "findings-wide,160,40,6",
        "ad-wide,160,24,Down Down 7 / Q M G M T Enter",
        "ad,80,24,Down 7 / R e c e n t J o b s S Enter",
        "help,80,24,?"
    })
    void aScreenIsAsExpected(String name, int width, int height, String keys) throws Exception {
        String screen = new VirtualScreen(width, height).press(keys);
        Path expected = Path.of("src/test/resources/screens", name + ".txt");
        if (Boolean.getBoolean("scheddtop.rewriteScreens")) {
            Files.writeString(expected, screen);
        }
        assertThat(screen).isEqualTo(Files.readString(expected));
    }

    @Test
    void columnsSortBothWaysAndTheSelectionStaysOnItsItem() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24);
        assertThat(names(stage.press("Down"))).containsExactly("ap3", "ap2", "ap1", "all");
        assertThat(names(stage.press(">"))).containsExactly("ap1", "ap2", "ap3", "all");
        assertThat(names(stage.press("> I"))).containsExactly("ap3", "ap2", "ap1", "all");
        assertThat(stage.text()).contains("DUTY▲", "Hot spots: ap2");
        assertThat(stage.press("> > > > > >")).contains("REMOVED▼");
    }

    @Test
    void theHotSpotsFollowTheCursorIntoThePast() throws Exception {
        VirtualScreen stage = new VirtualScreen(120, 40);
        assertThat(stage.press("Down 3")).contains("Job updates: shadows");
        assertThat(stage.press("t - 4 m Enter"))
                .contains("Hot spots: ap2 at 08:01:00", "of that is queries")
                .doesNotContain("Job updates");
        assertThat(stage.press("Esc")).contains("Job updates: shadows");
        assertThat(stage.press("6 Enter")).contains("[3 Trends]", "looking at 08:04:24", "gap");
    }

    @Test
    void soDoesTheFlatTableWhileItsCountersAreKept() throws Exception {
        VirtualScreen stage = new VirtualScreen(120, 24);
        assertThat(stage.press("Down Down 2 g g t - 3 m Enter")).contains("Probes: ap1 at 08:02:00, over ", "fsync");
        // ap2 restarted when its load changed.
        assertThat(stage.press("] t - 1 m Enter")).contains("Probes: ap2 at 08:01:00", "not past a restart");
    }

    @Test
    void anotherVersionStandsOutInTheComparison() throws Exception {
        assertThat(new VirtualScreen(100, 60).press("4")).containsPattern("◆ Version +25\\S+ +25\\S+ +23");
    }

    @Test
    void theLastRateOfAScheddThatFellSilentIsInNoTotal() throws Exception {
        VirtualScreen stage = new VirtualScreen(200, 50);
        Function<String, String> submits = text -> {
            List<String> lines = text.lines().toList();
            int end = lines.stream()
                            .mapToInt(line -> line.indexOf("SUBMIT/s"))
                            .filter(at -> at >= 0)
                            .findFirst()
                            .orElseThrow()
                    + 8;
            return lines.stream()
                    .filter(line -> line.matches("\\W*all .*"))
                    .findFirst()
                    .orElseThrow()
                    .substring(end - 8, end)
                    .strip();
        };
        assertThat(submits.apply(stage.text())).isEqualTo("631");
        stage.deliver(
                new Sample.Failure(Captures.at(301), Captures.AP1, State.UNRESPONSIVE, Captures.at(300), "silent"));
        assertThat(submits.apply(stage.text()))
                .isEqualTo("5.4")
                .isEqualTo(submits.apply(new TextReport(List.of()).render(stage.assessment())));
    }

    @Test
    void aPauseHoldsTheFiguresWhileTablesStillSort() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24);
        stage.press("Space");
        stage.deliver(VirtualScreen.reading("ap4", "25-idle", 1, 51));
        assertThat(names(stage.press(">"))).containsExactly("ap1", "ap2", "ap3", "all");
        assertThat(stage.text()).contains("PAUSED");
        assertThat(names(stage.press("Space"))).contains("ap4");
    }

    @Test
    void aLongTableScrollsAndFiltersAsYouType() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24);
        stage.deliver(IntStream.range(4, 60)
                .mapToObj(i -> VirtualScreen.reading("ap" + i, "25-idle", 1, 50))
                .toArray(Sample[]::new));
        assertThat(names(stage.press("> End Up"))).endsWith("ap58", "ap59", "all");
        assertThat(names(stage.press("/ 5 7"))).containsExactly("ap57", "all");
        assertThat(stage.press("Enter")).contains("Hot spots: ap57");
        assertThat(names(stage.press("Esc"))).hasSizeGreaterThan(4);
    }

    @Test
    void branchesFoldAndIdleRowsWaitToBeAskedFor() throws Exception {
        VirtualScreen stage = new VirtualScreen(100, 50);
        assertThat(stage.press("Down Down 2"))
                .contains("▾ submits", "Submits and edits: labuser1")
                .doesNotContain("Starting shadows");
        assertThat(stage.press("Enter")).contains("▸ submits").doesNotContain("Submits and edits: labuser1");
        assertThat(stage.press("a").lines().filter(line -> line.contains(" 0%")).count())
                .isGreaterThan(1);
    }

    @Test
    void anAttributeCanBePinned() throws Exception {
        VirtualScreen stage = new VirtualScreen(120, 40);
        stage.press("Down Down 7 / S h a d o w s R u n n i n g Enter p c");
        stage.deliver(VirtualScreen.reading("ap1", "25-submit-storm", 51, 51));
        assertThat(stage.press("1")).contains("ShadowsRunning");
        assertThat(stage.press("3")).contains("ShadowsRunning: ap1");
    }

    @Test
    void markedDaemonsAreCompared() throws Exception {
        assertThat(new VirtualScreen(80, 24).press("m Down m 4"))
                .contains("The marked", "Duty: ap3", "Duty: ap2")
                .doesNotContain("Duty: ap1");
    }

    @Test
    void theMouseOpensSelectsAndSorts() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24);
        assertThat(stage.click(6, 6)).contains("Hot spots: ap1");
        assertThat(stage.click(6, 3)).contains("NAME▲");
        assertThat(stage.click(30, 1)).contains("[3 Trends]");
    }

    @Test
    void theHeaderSaysWhenTheCollectorIsGoneOrPollingIsStretched() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24);
        Sample.Reading usual = (Sample.Reading) VirtualScreen.reading("ap1", "25-submit-storm", 51, 51);
        stage.deliver(new Sample.Reading(
                usual.time(), usual.daemon(), usual.source(), usual.ad(), List.of(), new Poll(0.1, "", 12, NaN, NaN)));
        assertThat(stage.text()).contains("every 12s to cost under 1%");
        stage.deliver(new Sample.CollectorLost(usual.time(), "cm", "refused"));
        assertThat(stage.text().lines().findFirst().orElseThrow()).contains("collector gone");
    }

    @Test
    void controlAndWideCharactersNeverReachTheTerminal() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24);
        stage.deliver(VirtualScreen.reading("x\033[2J\u009b\u202e漢😀e\u0301", "25-idle", 1, 50));
        assertThat(stage.text()).contains("x?[2J????é");
    }

    @Test
    void anyKeyAtAnySizeIsSafeAndAsciiIsPure() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24, new Capabilities(Capabilities.Depth.NONE, true), Map.of());
        List<String> keys = Arrays.stream(Action.values())
                .filter(action -> action != Action.QUIT)
                .map(action -> action.defaultKeys().get(0))
                .toList();
        Random random = new Random(8);
        for (int i = 0; i < 250; i++) {
            stage.resize(
                    i == 0 ? 1 : 1 + random.nextInt(i % 3 == 0 ? 45 : 130),
                    i == 0 ? 1 : 1 + random.nextInt(i % 3 == 0 ? 12 : 40));
            String pressed = random.ints(5, 0, keys.size()).mapToObj(keys::get).collect(joining(" "));
            assertThat(stage.press(pressed)).matches("[ -~\n]*");
            stage.click(random.nextInt(100), random.nextInt(30));
        }
    }

    @Test
    void keysAreDeclaredOnceAndCanBeRebound() throws Exception {
        assertThat(Arrays.stream(Action.values()).flatMap(action -> action.defaultKeys().stream()))
                .doesNotHaveDuplicates()
                .allMatch(KeyMap::isKey);
        VirtualScreen stage = new VirtualScreen(
                80,
                24,
                new Capabilities(Capabilities.Depth.NONE, false),
                Map.of(Action.QUIT, List.of("x"), Action.TRENDS, List.of("2")));
        assertThat(stage.press("2")).contains("[2 Trends]", "x quit");
    }

    @ParameterizedTest
    @CsvSource({"COLORTERM,truecolor,RGB", "TERM,xterm-256color,Indexed", "TERM,xterm,ANSI"})
    void colourIsAsDeepAsTheTerminal(String variable, String value, String type) throws Exception {
        TextColor accent = new VirtualScreen(80, 24, Capabilities.of(Map.of(variable, value), false), Map.of())
                .cell(1, 0)
                .getForegroundColor();
        assertThat(accent)
                .isNotEqualTo(TextColor.ANSI.DEFAULT)
                .extracting(colour -> colour.getClass().getSimpleName())
                .isEqualTo(type);
        assertThat(new VirtualScreen(80, 24, Capabilities.of(Map.of(variable, value, "NO_COLOR", "1"), false), Map.of())
                        .cell(1, 0)
                        .getForegroundColor())
                .isEqualTo(TextColor.ANSI.DEFAULT);
    }

    @Test
    void everyBundledThemeCanBeSwitchedTo() throws Exception {
        VirtualScreen stage = new VirtualScreen(80, 24);
        for (String name : Themes.BUNDLED.subList(1, Themes.BUNDLED.size())) {
            assertThat(stage.press("T")).contains("Theme: " + name + ".").doesNotContain("Skipped");
        }
        assertThat(new File("themes").list())
                .containsExactlyInAnyOrderElementsOf(
                        Themes.BUNDLED.stream().map(name -> name + ".toml").toList());
    }

    @Test
    void aUsersThemeNeedsOnlyTheRolesItChanges(@TempDir Path directory) throws Exception {
        Themes themes = new Themes(directory);
        Files.writeString(directory.resolve("mine.toml"), "[roles]\naccent = \"bold #f80\"\n");
        Files.writeString(directory.resolve("typo.toml"), "[roles]\n\naccent = \"pink\"\n");
        VirtualScreen stage = new VirtualScreen(80, 24);
        stage.display().setTheme(themes.load("mine"));
        stage.deliver();
        assertThat(stage.cell(1, 0).getForegroundColor()).isEqualTo(new TextColor.RGB(255, 136, 0));
        assertThatThrownBy(() -> themes.load("typo")).hasMessageContainingAll("typo.toml, line 3", "bright-red");
    }
}
