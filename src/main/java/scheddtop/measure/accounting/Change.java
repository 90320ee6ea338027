package scheddtop.measure.accounting;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import scheddtop.classad.Ad;
import scheddtop.classad.Layout;
import scheddtop.classad.Release;

/** How the counters of one process moved between two of its ads. */
public record Change(Counters before, Counters after) {
    private static final double INT32_RANGE = 0x1p32;

    /** The rise of a counter; NaN unless both ads have it. Counts are 32 bits wide and may wrap. */
    public double of(String counter) {
        double rise =
                after.ad().number(counter) - (isLifetime() ? 0 : before.ad().number(counter));
        if (rise < -INT32_RANGE / 2) {
            return rise + INT32_RANGE;
        }
        return rise < 0 ? NaN : rise;
    }

    /** The rise of a counter, or 0 if nothing is known of it. */
    public double orZero(String counter) {
        return ofProbe(after.ad().layout().slot(counter));
    }

    /** The rise in one slot of the later ad. A probe that the earlier ad lacks was born since, at zero. */
    double ofProbe(int slot) {
        if (slot < 0) {
            return 0;
        }
        Layout layout = after.ad().layout();
        Ad earlier = before.ad();
        double start = earlier.number(
                earlier.layout().isSameAs(layout) ? slot : earlier.layout().slot(layout.name(slot)));
        double rise = after.ad().number(slot) - (isNaN(start) ? 0 : start);
        return rise > 0 ? rise : 0;
    }

    /** Before 10.5 a socket handler that cancels itself loses its time, as the one that runs commands always does. */
    double untimedCommands() {
        double gap = after.socketGap() - before.socketGap();
        // Above a millisecond it is worth reading the version for.
        return gap > 0.001
                        && Release.in(after.ad().string("CondorVersion"))
                                .filter(release -> release.isBefore(10, 5))
                                .isPresent()
                ? gap
                : 0;
    }

    /** The duty cycle from the totals alone, which is much cheaper than a breakdown and nearly as exact. */
    public double roughDuty() {
        double busy = orZero("DCSignalRuntime")
                + orZero("DCTimerRuntime")
                + orZero("DCPipeRuntime")
                + orZero("DCSocketRuntime");
        return busy / (busy + orZero("DCSelectWaittime"));
    }

    boolean isLifetime() {
        return before.ad().size() == 0;
    }
}
