package scheddtop.collect.cedar;

import java.io.IOException;

/** A query that failed, with the cause in plain words. Messages never hold a secret or a peer's raw bytes. */
public final class QueryException extends IOException {
    public enum Problem {
        /** No connection could be made, or nobody was behind it. */
        UNREACHABLE("check the address, and that the daemon is running and no firewall is in the way"),
        /** The daemon takes no inbound connections. */
        BROKERED("install HTCondor's condor_status here, which can go through the broker"),
        TIMED_OUT("the daemon is busy or stopped; look at it on its host"),
        /** The two sides could not agree on security, or the credentials were refused. */
        UNAUTHENTICATED("get a credential that this pool accepts, for instance with condor_token_request"),
        /** The daemon wants Kerberos, and there is no valid ticket. */
        NO_TICKET("run kinit"),
        /** The daemon's certificate could not be verified. */
        UNTRUSTED("trust its authority, or connect once with condor_status to pin it"),
        /** The daemon has only ciphers that are not spoken here. */
        OLD_CIPHER("add AES to its SEC_DEFAULT_CRYPTO_METHODS, or install HTCondor's condor_status here"),
        /** The daemon knows who we are, and does not let us read. */
        FORBIDDEN("add that identity to ALLOW_READ in the daemon's configuration"),
        /** The connection ended early. */
        HUNG_UP("the daemon's log has the reason"),
        GARBLED("check that this address is an HTCondor daemon's");

        private final String remedy;

        Problem(String remedy) {
            this.remedy = remedy;
        }

        public String remedy() {
            return remedy;
        }

        /** Whether a ticket or a token that the user gets at any moment would end it. */
        public boolean wantsCredential() {
            return this == UNAUTHENTICATED || this == NO_TICKET;
        }

        public boolean isRefusal() {
            return wantsCredential() || this == UNTRUSTED || this == OLD_CIPHER || this == FORBIDDEN;
        }
    }

    private final Problem problem;
    private final String reason;

    public QueryException(Problem problem, String reason) {
        super(reason);
        this.problem = problem;
        this.reason = reason;
    }

    static QueryException garbled(String what) {
        return new QueryException(Problem.GARBLED, "garbled reply: " + what);
    }

    static QueryException unauthenticated(String reason) {
        return new QueryException(Problem.UNAUTHENTICATED, reason);
    }

    public Problem problem() {
        return problem;
    }

    public String reason() {
        return reason;
    }
}
