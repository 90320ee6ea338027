package scheddtop.show.report;

import scheddtop.diagnosis.Assessment;

/** One way of writing assessments, one after another. */
public interface Report {
    String render(Assessment assessment);

    /** What stands once, before the first. */
    default String preamble() {
        return "";
    }
}
