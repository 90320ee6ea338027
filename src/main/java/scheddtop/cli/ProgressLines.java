package scheddtop.cli;

import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import scheddtop.text.Unit;

/** Says every ten seconds how far a long reading has come. It writes whole lines, which suit a log as well as a terminal. */
final class ProgressLines implements DoubleConsumer {
    private static final long APART_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final ProcessEnvironment process;
    private long saidAt = System.nanoTime();

    ProgressLines(ProcessEnvironment process) {
        this.process = process;
    }

    @Override
    public void accept(double share) {
        if (System.nanoTime() - saidAt >= APART_NANOS) {
            saidAt = System.nanoTime();
            process.warn("reading the recording, " + Unit.SHARE.format(Math.max(0, share)) + " done");
        }
    }
}
