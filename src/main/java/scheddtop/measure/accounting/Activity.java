package scheddtop.measure.accounting;

import java.util.List;

/** What busy time is spent on, at the level at which people act. */
public enum Activity {
    SUBMITS("submits"),
    EDITS("edits"),
    QUERIES("queries"),
    MASS_ACTION("mass action"),
    POLICY("policy"),
    JOB_CHURN("job churn"),
    NEGOTIATION("negotiation"),
    CONNECTIONS("connections"),
    OTHER("other");

    public static final List<Activity> ALL = List.of(values());

    private final String label;

    Activity(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** The name in JSON and in the glossary. */
    public String id() {
        return label.replace(' ', '-');
    }
}
