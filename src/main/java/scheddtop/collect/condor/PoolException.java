package scheddtop.collect.condor;

/** Watching cannot begin. The message names the cause and the next step, on one line. */
public final class PoolException extends Exception {
    private final String problem;
    private final String remedy;

    public PoolException(String problem, String remedy) {
        super(problem + "; " + remedy);
        this.problem = problem;
        this.remedy = remedy;
    }

    public String problem() {
        return problem;
    }

    public String remedy() {
        return remedy;
    }
}
