package scheddtop.stats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How much of each daemon's past is kept. The more daemons, the coarser, so that the whole fits the default heap. */
record Retention(int daemons) {
    /** A point of history may span its age divided by this. */
    int historyDetail() {
        return Math.max(30, Math.min(480, 10_000 / Math.max(1, daemons)));
    }

    /** The baselines worth keeping once the latest is added: they reach back a quarter of an hour, ever sparser. */
    List<Counters> thin(List<Counters> baselines, Counters latest) {
        int detail = Math.max(1, historyDetail() / 50);
        List<Counters> kept = new ArrayList<>(baselines.size() + 1);
        for (int i = 0; i < baselines.size(); i++) {
            long next = (i + 1 < baselines.size() ? baselines.get(i + 1) : latest).time();
            long age = latest.time() - next;
            boolean redundant = kept.isEmpty()
                    ? age >= Window.QUARTER_HOUR.millis()
                    : (next - kept.get(kept.size() - 1).time()) * detail <= age;
            if (!redundant) {
                kept.add(baselines.get(i));
            }
        }
        kept.add(latest);
        return Collections.unmodifiableList(kept);
    }
}
