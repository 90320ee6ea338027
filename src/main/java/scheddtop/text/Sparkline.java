package scheddtop.text;

/** Shares as a line of blocks. */
public final class Sparkline {
    private static final String RISING = "▁▂▃▄▅▆▇█";

    private Sparkline() {}

    /** Takes shares from 0 to 1. Gaps are dots, and the time before the first value is blank unless it too is a gap. */
    public static String of(double[] shares, boolean begunEarlier) {
        StringBuilder line = new StringBuilder(shares.length);
        boolean begun = begunEarlier;
        for (double share : shares) {
            begun |= !Double.isNaN(share);
            line.append(!Double.isNaN(share) ? block((int) Math.ceil(share * RISING.length())) : begun ? '·' : ' ');
        }
        return line.toString();
    }

    /** A cell filled so many eighths from the bottom, at least one and at most all. */
    public static char block(int eighths) {
        return RISING.charAt(Math.max(1, Math.min(RISING.length(), eighths)) - 1);
    }
}
