package scheddtop.measure.history;

/** How much of each daemon's past is kept. The more daemons, the coarser, so that the whole fits the default heap. */
public record Retention(int daemons) {
    /** A bucket of history may span its age divided by this. */
    public int historyDetail() {
        return Math.max(30, Math.min(480, 10_000 / Math.max(1, daemons)));
    }

    /** The same for the time between two baselines, each of which holds a whole ad. */
    public int baselineDetail() {
        return Math.max(2, historyDetail() / 50);
    }
}
