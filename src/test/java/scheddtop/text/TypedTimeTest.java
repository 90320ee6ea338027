package scheddtop.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedTimeTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static String meanings(String start, String end, String typed) {
        ToLongFunction<String> millis =
                time -> LocalDateTime.parse(time).atZone(BERLIN).toInstant().toEpochMilli();
        return new TypedTime(millis.applyAsLong(start), millis.applyAsLong(end), BERLIN)
                .meanings(typed, millis.applyAsLong(end), false).stream()
                        .map(time -> Instant.ofEpochMilli(time)
                                .atZone(BERLIN)
                                .toLocalDateTime()
                                .toString()
                                .substring(5))
                        .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            23:30                      | 03-03T23:30
            2 AM                       | 03-04T02:00
            11:15pm                    | 03-03T23:15
            midnight                   | 03-04T00:00
            Yesterday 22:00            | 03-03T22:00
            today                      | 03-04T00:00
            tue at 23:00               | 03-03T23:00
            2026-03-04T02:00:30.5Z     | 03-04T03:00:30
            2026-03-04 02:00 +0300     | 03-04T00:00
            03/04/26 01:02:03          | 03-04T01:02:03
            4.3. 01:00                 | 03-04T01:00
            Mar 4 01:00                | 03-04T01:00
            Wed, 4 March 2026, 01:00   | 03-04T01:00
            -90m                       | 03-04T06:30
            2 hours ago                | 03-04T06:00
            @1772586000                | 03-04T02:00
            8:20                       | 03-04T08:20
            Wed Mar  4 01:02:03 CET 2026 | 03-04T01:02:03
            Wed Mar  4 01:02:03 AM UTC 2026 | 03-04T02:02:03
            Wed 04 Mar 2026 01:02:03 AM CET | 03-04T01:02:03
            Wed, 04 Mar 2026 01:02:03 +0000 | 03-04T02:02:03
            Wed Mar  4 01:02:03 XYZ 2026 | ''
            scheddtop-20260304T010203Z.rec | 03-04T02:02:03
            20260304T010203Z           | 03-04T02:02:03
            2026-03-04-010203          | 03-04T01:02:03
            -1h30m                     | 03-04T06:30
            -1w                        | 02-25T08:00
            yesterday 24:00            | 03-04T00:00
            24:01                      | ''
            25:00                      | ''
            soon                       | ''
            2026-02-30                 | ''
            """)
    void aNightsRecordingLeavesOneMeaning(String typed, String expected) {
        assertThat(meanings("2026-03-03T20:00", "2026-03-04T08:00", typed)).isEqualTo(expected);
    }

    @Test
    void whatCouldBeSeveralMomentsIsAllOfThem() {
        assertThat(meanings("2026-03-03T00:00", "2026-03-04T08:00", "02:00")).isEqualTo("03-03T02:00 03-04T02:00");
        assertThat(meanings("2026-03-01T00:00", "2026-04-09T00:00", "03/04")).isEqualTo("03-04T00:00 04-03T00:00");
        assertThat(meanings("2026-10-25T00:00", "2026-10-25T08:00", "02:30")).isEqualTo("10-25T02:30 10-25T02:30");
    }
}
