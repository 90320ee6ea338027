package scheddtop.diagnosis.finding;

/** Whether a sentence tells of a trouble that goes on, or of one that is over. */
public enum Tense {
    PRESENT,
    PAST;

    /** The verb that fits, with a space on each side. */
    public String of(String present, String past) {
        return " " + (this == PRESENT ? present : past) + " ";
    }

    public String is() {
        return of("is", "was");
    }

    public String has() {
        return of("has", "had");
    }
}
