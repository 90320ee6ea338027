package scheddtop.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.support.Captures;

class SlotTallyTest {
    private static Ad slot(String machine, String state, int cores, int memory, String... more) {
        return Captures.with(
                Captures.with(
                        Ad.EMPTY,
                        "Machine = \"" + machine + "\"",
                        "State = \"" + state + "\"",
                        "Activity = \"Busy\"",
                        "Cpus = " + cores,
                        "Memory = " + memory),
                more);
    }

    @ParameterizedTest
    @ValueSource(strings = {"25-claimed-idle", "23-claimed-idle"})
    void theDynamicSlotCarriesTheClaim(String capture) {
        SlotTally tally = new SlotTally(0);
        Captures.parse(Captures.text(capture + "/slots.ads")).forEach(tally);
        assertThat(tally.census(true).claims()).containsOnlyKeys("ap1@lab.test");
        assertThat(tally.census(true).claims().get("ap1@lab.test").notBusy()).isEqualTo(1);
        assertThat(tally.census(true).capacity().cores()).isEqualTo(8);
    }

    @Test
    void staticAndPartitionableSlotsAreSummedAsReported() {
        SlotTally tally = new SlotTally(0);
        List.of(
                        slot("p", "Unclaimed", 14, 20_000, "PartitionableSlot = true"),
                                slot(
                                        "p",
                                        "Claimed",
                                        2,
                                        8192,
                                        "DynamicSlot = true",
                                        "ResidentSetSize = 102400",
                                        "MemoryUsage = ((ResidentSetSize + 1023) / 1024)"),
                        slot("s", "Claimed", 1, 1024, "MemoryUsage = 900"), slot("t", "Unclaimed", 1, 1024))
                .forEach(tally);
        SlotCensus.Capacity all = tally.census(true).capacity();
        assertThat(all.machinesByFill()).containsExactly(1L, 1L, 0L, 0L, 0L, 1L);
        assertThat(List.of(all.claimedCores(), all.memoryGiven(), all.memoryUsed(), all.oversized()))
                .containsExactly(3L, 9216L, 1000L, 1L);
        assertThat(all.free().get(0)).isEqualTo(new SlotCensus.Free(1, 0, 1, 1024));
        assertThat(all.free().get(3)).isEqualTo(new SlotCensus.Free(0, 1, 14, 20_000));
    }
}
