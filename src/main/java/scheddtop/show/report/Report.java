package scheddtop.show.report;

import scheddtop.diagnosis.PoolStatus;

/** One way of writing statuses, one after another. */
public interface Report {
    String render(PoolStatus poolStatus);

    /** What stands once, before the first. */
    default String preamble() {
        return "";
    }
}
