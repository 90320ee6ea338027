package scheddtop.classad.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.support.Captures;

class AdTextTest {
    private static final List<String> FORMS = List.of("ad", "json", "xml", "new");

    private static String form(String suffix) {
        return Captures.text("25-formats/schedd." + suffix);
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "xml", "new"})
    void everyFormGivesTheSameValues(String suffix) {
        Ad expected = Captures.parse(form("ad")).get(0);
        Ad actual = Captures.parse(form(suffix)).get(0);
        assertThat(actual.size()).isEqualTo(expected.size());
        for (int slot = 0; slot < expected.size(); slot++) {
            String name = expected.layout().name(slot);
            assertThat(Expression.of(actual, name).evaluate(actual))
                    .as(name)
                    .isEqualTo(Expression.of(expected, name).evaluate(expected));
        }
    }

    @Test
    void theWayAFileWasSavedChangesNothing() {
        List<UnaryOperator<String>> habits = List.of(
                text -> text.replace("\n", "\r\n"),
                text -> text.replace('\n', '\r'),
                text -> "\uFEFF" + text,
                text -> "\n\n" + text + "\n\n",
                text -> text.replace("\n", "\n\n"),
                text -> text.replace("\n", "  \n"),
                String::strip,
                text -> "Ads of the incident\n\n" + text,
                text -> "[root@ap1 ~]# _CONDOR_X=1 condor_status -schedd -long\n" + text + "[root@ap1 ~]# ");
        for (String suffix : FORMS) {
            habits.forEach(habit -> assertThat(Captures.parse(habit.apply(form(suffix))))
                    .as(suffix)
                    .isEqualTo(Captures.parse(form(suffix))));
        }
    }

    @Test
    void appendedFilesGiveTheirAdsInTurn() {
        for (String suffix : FORMS) {
            Ad one = Captures.parse(form(suffix)).get(0);
            assertThat(Captures.parse(form(suffix) + form(suffix))).as(suffix).containsExactly(one, one);
            assertThat(Captures.parse(
                            form(suffix) + "$ condor_status -long -constraint 'Name == \"x\"'\n" + form(suffix)))
                    .as(suffix)
                    .containsExactly(one, one);
        }
    }

    @Test
    void adsOfDifferentTypesSplitAtTheBlankLine() {
        List<Ad> ads = Captures.parse(
                "MyType = \"Scheduler\"\nName = \"a\"\nX = 1\n\nActivity = \"Idle\"\nMyType = \"Machine\"\nName = \"b\"\n");
        assertThat(ads).extracting(Ad::size).containsExactly(3, 3);
        assertThat(ads.get(1).string("Activity")).isEqualTo("Idle");
    }

    @Test
    void aHistoryHasOneAdPerRecord() {
        assertThat(Captures.parse(Captures.text("25-history/schedd_daemon_history")))
                .hasSize(9)
                .allMatch(ad -> ad.has("RecordWriteDate"));
    }

    @Test
    void aFileCutAnywhereSaysSo() {
        Random random = new Random(2);
        for (String suffix : FORMS) {
            String whole = form(suffix);
            for (int i = 0; i < 150; i++) {
                String cut = whole.substring(0, 400 + random.nextInt(whole.length() - 440));
                assertThatThrownBy(() -> Captures.parse(cut))
                        .as(suffix + " at " + cut.length())
                        .hasMessageMatching("line \\d+: the file is cut off.*");
            }
        }
    }

    @Test
    void thePlainTableIsNamedForWhatItIs() {
        assertThatThrownBy(() -> Captures.parse(
                        "$ condor_status -schedd\nName    Machine   RunningJobs   IdleJobs\n\nap1  lab  0  0\n"))
                .hasMessageContainingAll("line 2", "table", "-long");
    }

    @Test
    void xmlNeverReadsAnExternalEntity(@TempDir Path directory) throws IOException {
        Path other = Files.writeString(directory.resolve("other"), "contents");
        String xml = "<?xml version=\"1.0\"?>\n<!DOCTYPE classads [<!ENTITY x SYSTEM \"" + other.toUri()
                + "\">]>\n<classads><c><a n=\"Name\"><s>&x;</s></a></c></classads>";
        assertThatThrownBy(() -> Captures.parse(xml))
                .hasMessageContaining("line 3")
                .hasMessageNotContaining("contents");
    }

    @Test
    void garbledFilesGiveAdsOrASyntaxErrorAndNothingElse() {
        Random random = new Random(3);
        int refused = 0;
        for (int i = 0; i < 400; i++) {
            char[] text = form(FORMS.get(i % FORMS.size())).toCharArray();
            for (int changes = 0; changes < 4; changes++) {
                text[random.nextInt(text.length)] = "\"'=[]{}<>;\\\n(-".charAt(random.nextInt(14));
            }
            try {
                AdText.read(new String(text), ad -> {});
            } catch (AdSyntaxException e) {
                assertThat(e).hasMessageMatching("line \\d+: .*");
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 399);
    }
}
