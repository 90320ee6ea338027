package scheddtop.collect.cedar;

/** How much a reply may hold. A peer that sends more is cut off. */
public enum Allowance {
    /** For ads that are kept: some thousand submitters or schedds. */
    KEPT(32L << 20, 500_000, 50_000),
    /** For ads that are summed as they arrive: several times the slots of the largest pools. */
    STREAMED(1L << 30, 20_000_000, Integer.MAX_VALUE);

    private final long bytes;
    private final int attributes;
    private final int ads;

    Allowance(long bytes, int attributes, int ads) {
        this.bytes = bytes;
        this.attributes = attributes;
        this.ads = ads;
    }

    public long bytes() {
        return bytes;
    }

    boolean admits(long adCount, long attributeCount) {
        return adCount <= ads && attributeCount <= attributes;
    }
}
