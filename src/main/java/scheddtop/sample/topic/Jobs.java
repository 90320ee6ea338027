package scheddtop.sample.topic;

/** Some jobs of one user. */
public interface Jobs {
    String user();

    /** 0 where they are of several clusters. */
    long cluster();

    double jobs();
}
