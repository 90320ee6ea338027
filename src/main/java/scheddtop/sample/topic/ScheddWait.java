package scheddtop.sample.topic;

/**
 * What the process of a schedd that does not answer is doing.
 *
 * @param backlog the other clients that wait for it
 * @param account as whom it is using the file, if not as itself
 * @param certain whether it is known to wait on a socket
 * @param peer the host at the other end of that socket, if it is not this one
 * @param cluster what the client being served has begun to submit; 0 if nothing is known
 */
public record ScheddWait(
        Kind kind,
        long pid,
        long backlog,
        long tracerPid,
        @Holds(Holds.Text.PATH) String path,
        @Holds(Holds.Text.USER) String account,
        boolean pipe,
        boolean certain,
        @StoredAs("RemoteClients") @Holds(Holds.Text.HOST) String peer,
        long cluster,
        long jobsSoFar) {
    public static final Topic<ScheddWait, Client> TOPIC =
            new Topic<>("wait", "what it waits for", ScheddWait.class, Client.class, Topic.WHILE_ASKED);

    public enum Kind {
        /** It sleeps, and the reader may not see on what. */
        UNKNOWN,
        STOPPED,
        TRACED,
        FILE,
        CLIENT,
        NAME_SERVER,
        /** A server that the schedd itself has called, such as a collector or the machine's directory service. */
        SERVER,
        CPU,
        COMPUTING,
        IDLE
    }

    /**
     * A process that is connected to it.
     *
     * @param proven whether its socket is the one that the schedd waits on, or its session the open one
     */
    public record Client(
            long pid,
            @Holds(Holds.Text.NAME) String program,
            @Holds(Holds.Text.USER) String account,
            boolean stopped,
            @Holds(Holds.Text.PATH) String script,
            @StoredAs("Tied") boolean proven,
            RunsIn runsIn) {
        public Client {
            script = ClientKind.asPath(script);
        }
    }

    public static ScheddWait of(Kind kind, long pid, long backlog) {
        return new ScheddWait(kind, pid, backlog, 0, "", "", false, false, "", 0, 0);
    }
}
