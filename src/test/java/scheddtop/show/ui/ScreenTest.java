package scheddtop.show.ui;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.googlecode.lanterna.TextCharacter;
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
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotTally;
import scheddtop.sample.State;
import scheddtop.show.report.TextReport;
import scheddtop.show.terminal.Capabilities;
import scheddtop.show.terminal.Themes;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.support.Captures;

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
        "why,80,24,y",
        "heat-map,80,24,v",
        "help,80,24,?"
    })
    void aScreenIsAsExpected(String name, int width, int height, String keys) throws Exception {
        String drawn = new VirtualScreen(width, height).press(keys);
        Path expected = Path.of("src/test/resources/screens", name + ".txt");
        if (Boolean.getBoolean("scheddtop.rewriteScreens")) {
            Files.writeString(expected, drawn);
        }
        assertThat(drawn).isEqualTo(Files.readString(expected));
    }

    @Test
    void columnsSortBothWaysAndTheSelectionStaysOnItsItem() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        assertThat(names(screen.press("Down"))).containsExactly("ap3", "ap2", "ap1", "all");
        assertThat(names(screen.press(">"))).containsExactly("ap1", "ap2", "ap3", "all");
        assertThat(names(screen.press("> I"))).containsExactly("ap3", "ap2", "ap1", "all");
        assertThat(screen.text()).contains("DUTY▲", "Verdict: ap2");
        assertThat(screen.press("> > > > > > >")).contains("REMOVED▼");
    }

    @Test
    void theHotSpotsFollowTheCursorIntoThePast() throws Exception {
        VirtualScreen screen = new VirtualScreen(120, 40);
        assertThat(screen.press("Down 3")).contains("Job updates: shadows");
        assertThat(screen.press("t - 4 m Enter"))
                .contains("Hot spots: ap2 at 08:01:00", "of that was queries")
                .doesNotContain("Job updates");
        assertThat(screen.press("Esc")).contains("Job updates: shadows");
        assertThat(screen.press("6 Enter")).contains("[3 Trends]", "looking at 08:04:19", "gap");
    }

    @Test
    void soDoesTheFlatTableWhileItsCountersAreKept() throws Exception {
        VirtualScreen screen = new VirtualScreen(120, 24);
        assertThat(screen.press("Down Down 2 g g t - 3 m Enter")).contains("Probes: ap1 at 08:02:00, over ", "fsync");
        // ap2 restarted when its load changed.
        assertThat(screen.press("] t - 1 m Enter")).contains("Probes: ap2 at 08:01:00", "not past a restart");
    }

    @Test
    void anotherVersionStandsOutInTheComparison() throws Exception {
        assertThat(new VirtualScreen(100, 60).press("4")).containsPattern("◆ Version +25\\S+ +25\\S+ +23");
    }

    @Test
    void theLastRateOfAScheddThatFellSilentIsInNoTotal() throws Exception {
        VirtualScreen screen = new VirtualScreen(200, 50);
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
        assertThat(submits.apply(screen.text())).isEqualTo("631");
        screen.deliver(
                new Sample.Failure(Captures.at(301), Captures.AP1, State.UNRESPONSIVE, Captures.at(300), "silent"));
        assertThat(submits.apply(screen.text()))
                .isEqualTo("5.4")
                .isEqualTo(submits.apply(new TextReport(List.of()).render(screen.poolStatus())));
    }

    @Test
    void aPauseHoldsTheFiguresWhileTablesStillSort() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        screen.press("Space");
        screen.deliver(VirtualScreen.reading("ap4", "25-idle", 1, 51));
        assertThat(names(screen.press(">"))).containsExactly("ap1", "ap2", "ap3", "all");
        assertThat(screen.text()).contains("PAUSED");
        assertThat(names(screen.press("Space"))).contains("ap4");
    }

    @Test
    void aLongTableScrollsAndFiltersAsYouType() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        screen.deliver(IntStream.range(4, 60)
                .mapToObj(i -> VirtualScreen.reading("ap" + i, "25-idle", 1, 50))
                .toArray(Sample[]::new));
        assertThat(names(screen.press("> End Up"))).endsWith("ap58", "ap59", "all");
        assertThat(names(screen.press("/ 5 7"))).containsExactly("ap57", "all");
        assertThat(screen.press("Enter")).contains("Verdict: ap57");
        assertThat(names(screen.press("Esc"))).hasSizeGreaterThan(4);
    }

    @Test
    void branchesFoldAndIdleRowsWaitToBeAskedFor() throws Exception {
        VirtualScreen screen = new VirtualScreen(100, 50);
        assertThat(screen.press("Down Down 2"))
                .contains("▾ submits", "Submits and edits: labuser1")
                .doesNotContain("Starting shadows");
        assertThat(screen.press("Enter")).contains("▸ submits").doesNotContain("Submits and edits: labuser1");
        assertThat(screen.press("a")
                        .lines()
                        .filter(line -> line.contains(" 0%"))
                        .count())
                .isGreaterThan(1);
    }

    @Test
    void anAttributeCanBePinned() throws Exception {
        VirtualScreen screen = new VirtualScreen(120, 40);
        screen.press("Down Down 7 / S h a d o w s R u n n i n g Enter p c");
        screen.deliver(VirtualScreen.reading("ap1", "25-submit-storm", 51, 51));
        assertThat(screen.press("1")).contains("ShadowsRunning");
        assertThat(screen.press("3")).contains("ShadowsRunning: ap1");
    }

    @Test
    void markedDaemonsAreCompared() throws Exception {
        assertThat(new VirtualScreen(80, 24).press("m Down m 4"))
                .contains("The marked", "┌ ap3, ", "┌ ap2, ")
                .doesNotContain("┌ ap1, ");
    }

    @Test
    void theMouseOpensSelectsAndSorts() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        assertThat(screen.click(6, 6)).contains("Verdict: ap1");
        assertThat(screen.click(6, 3)).contains("NAME▲");
        assertThat(screen.click(30, 1)).contains("[3 Trends]");
    }

    @Test
    void theHeaderSaysWhenTheCollectorIsGoneOrPollingIsStretched() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        Sample.Reading usual = (Sample.Reading) VirtualScreen.reading("ap1", "25-submit-storm", 51, 51);
        screen.deliver(new Sample.Reading(
                usual.time(), usual.daemon(), usual.source(), usual.ad(), List.of(), new Poll(0.1, "", 12, NaN, NaN)));
        assertThat(screen.text()).contains("every 12s to cost under 1%");
        screen.deliver(new Sample.CollectorLost(usual.time(), "cm", "refused"));
        assertThat(screen.text().lines().findFirst().orElseThrow()).contains("collector gone");
    }

    @Test
    void controlAndWideCharactersNeverReachTheTerminal() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        screen.deliver(VirtualScreen.reading("x\033[2J\u009b\u202e漢😀e\u0301", "25-idle", 1, 50));
        assertThat(screen.text()).contains("x?[2J????é");
    }

    @Test
    void anyKeyAtAnySizeIsSafeAndAsciiIsPure() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24, new Capabilities(Capabilities.Depth.NONE, true), Map.of());
        List<String> keys = Arrays.stream(Action.values())
                .filter(action -> action != Action.QUIT)
                .map(action -> action.defaultKeys().get(0))
                .toList();
        Random random = new Random(8);
        for (int i = 0; i < 250; i++) {
            screen.resize(
                    i == 0 ? 1 : 1 + random.nextInt(i % 3 == 0 ? 45 : 130),
                    i == 0 ? 1 : 1 + random.nextInt(i % 3 == 0 ? 12 : 40));
            String pressed = random.ints(5, 0, keys.size()).mapToObj(keys::get).collect(joining(" "));
            assertThat(screen.press(pressed)).matches("[ -~\n]*");
            String once = screen.text();
            screen.deliver();
            assertThat(screen.text()).as("drawing again after " + pressed).isEqualTo(once);
            screen.click(random.nextInt(100), random.nextInt(30));
        }
    }

    @Test
    void keysAreDeclaredOnceAndCanBeRebound() throws Exception {
        assertThat(Arrays.stream(Action.values()).flatMap(action -> action.defaultKeys().stream()))
                .doesNotHaveDuplicates()
                .allMatch(KeyMap::isKey);
        VirtualScreen screen = new VirtualScreen(
                80,
                24,
                new Capabilities(Capabilities.Depth.NONE, false),
                Map.of(Action.QUIT, List.of("x"), Action.TRENDS, List.of("2")));
        assertThat(screen.press("2")).contains("[2 Trends]", "x quit");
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
        VirtualScreen screen = new VirtualScreen(80, 24);
        for (String name : Themes.BUNDLED.subList(1, Themes.BUNDLED.size())) {
            assertThat(screen.press("T")).contains("Theme: " + name + ".").doesNotContain("Skipped");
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
        VirtualScreen screen = new VirtualScreen(80, 24);
        screen.display().setTheme(themes.load("mine"));
        screen.deliver();
        assertThat(screen.cell(1, 0).getForegroundColor()).isEqualTo(new TextColor.RGB(255, 136, 0));
        assertThatThrownBy(() -> themes.load("typo")).hasMessageContainingAll("typo.toml, line 3", "bright-red");
    }

    @Test
    void escapeGoesBackTheWayOneCame() throws Exception {
        VirtualScreen screen = new VirtualScreen(100, 24);
        assertThat(screen.press("6 3 ? Esc")).contains("[3 Trends]");
        assertThat(screen.press("Esc")).contains("[6 Findings]");
        assertThat(screen.press("Esc Esc")).contains("[1 Overview]");
    }

    @Test
    void aViewThatCannotFollowTheCursorSaysThatItShowsThePresent() throws Exception {
        VirtualScreen screen = new VirtualScreen(120, 40);
        SlotTally slots = new SlotTally(0);
        Captures.parse(Captures.text("25-claimed-idle/slots.ads")).forEach(slots);
        screen.deliver(new Sample.Slots(Captures.at(300), "cm", slots.census(true)));
        assertThat(screen.press("5"))
                .contains("1 of 8 cores", "1 waiting for a job")
                .doesNotContain("NOW");
        assertThat(screen.press("t - 4 m Enter"))
                .contains(
                        "looking at 08:01:00",
                        "NOW: Do schedd and collector agree?",
                        "NOW: Claimed",
                        "NOW: Free slots");
        assertThat(screen.press("7")).contains("NOW: Ad of");
    }

    @Test
    void aClickOnAZoomedFrameDoesNotSort() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        String zoomed = screen.press("z");
        assertThat(screen.click(6, 2)).isEqualTo(zoomed);
        assertThat(screen.click(6, 3)).contains("NAME▲");
    }

    @Test
    void aHundredFitOnTheHeatMapOfTheSmallestUsualScreen() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        screen.deliver(IntStream.rangeClosed(4, 100)
                .mapToObj(i -> VirtualScreen.reading("ap" + i, "25-idle", 1, 50))
                .toArray(Sample[]::new));
        assertThat(Pattern.compile("[│ ›]ap\\d+ ")
                        .matcher(screen.press("v").replaceFirst("(?s)└.*", ""))
                        .results())
                .hasSize(100);
        assertThat(screen.press("Down Left")).contains("▲", "Busy time, 7m at ");
    }

    @Test
    void theSelectedRowsTrendKeepsItsColour() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        int x = screen.text().lines().toList().get(6).indexOf('▄');
        TextCharacter before = screen.cell(x, 6);
        screen.press("Down Down");
        assertThat(screen.cell(x, 6)).isEqualTo(before);
    }

    @Test
    void theQueueIsAskedOnlyByTheKeyAndNeverAboutThePast() throws Exception {
        VirtualScreen screen = new VirtualScreen(80, 24);
        screen.press("Down 2 3 4 5 6 7 8 1 H y Esc Esc");
        assertThat(screen.asked).isEmpty();
        screen.press("y");
        assertThat(screen.asked).containsExactly(Captures.schedd("ap2@lab.test"));
    }
}
