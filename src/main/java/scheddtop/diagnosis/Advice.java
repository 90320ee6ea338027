package scheddtop.diagnosis;

/** What to do about a cause, a finding or a note. */
public record Advice(String text) {
    public static final Advice NONE = new Advice("");

    public static Advice of(String text) {
        return new Advice(text);
    }
}
