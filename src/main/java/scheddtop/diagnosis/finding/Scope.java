package scheddtop.diagnosis.finding;

/** Whose trouble it is. */
public sealed interface Scope {

    /** The same for every daemon of that pool, each of which has the finding. */
    record OfPool(String name) implements Scope {}

    record OfDaemon() implements Scope {}

    record OfMachine(String name) implements Scope {}

    record OfUser(String name) implements Scope {}

    /** A cluster, or the nodes of the DAG that has that number. */
    record OfCluster(String user, long cluster) implements Scope {}

    /** Whether a trouble of this scope can account for one of another. A machine runs anybody's jobs. */
    default boolean covers(Scope other) {
        if (this instanceof OfUser user) {
            return equals(other)
                    || (other instanceof OfCluster cluster && cluster.user().equals(user.name()));
        }
        if (this instanceof OfCluster) {
            return equals(other);
        }
        return equals(other) || !(other instanceof OfPool || (this instanceof OfMachine && other instanceof OfMachine));
    }

    default boolean overlaps(Scope other) {
        return covers(other) || other.covers(this);
    }
}
