package scheddtop.cedar;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.cedar.ClientSecurity.Level;
import scheddtop.cedar.QueryException.Problem;
import scheddtop.classad.Ad;

/** Speaks to one daemon, one query at a time: a schedd has one thread, and must work through even abandoned ones. */
public final class NativeClient implements Client {
    private static final int MAX_KEPT_ADS = 50_000;

    private ClientSecurity security;
    private @Nullable Session session;
    /** The first ad of the last reply of each type, whose names the next will almost surely repeat. */
    private final Map<AdType, Ad> lastAnswers = new EnumMap<>(AdType.class);

    public NativeClient(ClientSecurity security) {
        this.security = security;
    }

    @Override
    public synchronized Credentials query(Address address, Query query, Duration timeout, Consumer<Ad> each)
            throws QueryException {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            return resumeOrOpen(address, query, deadline, each).credentials();
        } catch (QueryException e) {
            throw e;
        } catch (Handshake.AuthenticationWanted e) {
            throw QueryException.unauthenticated(String.valueOf(e.getMessage()));
        } catch (SocketTimeoutException e) {
            throw new QueryException(
                    Problem.TIMED_OUT, "no complete answer from " + address + " within " + timeout.toSeconds() + " s");
        } catch (IOException e) {
            throw new QueryException(Problem.HUNG_UP, address + " hung up before its answer was complete");
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw QueryException.garbled("the daemon's key is unusable");
        }
    }

    private Session resumeOrOpen(Address address, Query query, long deadline, Consumer<Ad> each)
            throws IOException, GeneralSecurityException {
        // After any failure the session is gone, so that the next query gets a real verdict.
        Session known = session;
        session = null;
        if (known != null && known.serves(query.type())) {
            try (Connection connection = Connection.open(address, deadline)) {
                if (Handshake.resume(connection, known, query.type())) {
                    return ask(connection, known, query, each);
                }
            }
        }
        try {
            return open(address, query, deadline, each);
        } catch (Handshake.AuthenticationWanted e) {
            if (security.authentication() == Level.REQUIRED || security.authentication() == Level.NEVER) {
                throw e;
            }
            return openAuthenticated(address, query, deadline, each);
        }
    }

    /** Insists on authentication, and goes on doing so only if that helped. */
    private Session openAuthenticated(Address address, Query query, long deadline, Consumer<Ad> each)
            throws IOException, GeneralSecurityException {
        ClientSecurity configured = security;
        security = configured.authenticating();
        try {
            return open(address, query, deadline, each);
        } catch (QueryException e) {
            security = configured;
            throw e.problem() == Problem.UNREACHABLE
                    ? QueryException.unauthenticated("the daemon refuses anonymous readers, and will not authenticate")
                    : e;
        }
    }

    private Session open(Address address, Query query, long deadline, Consumer<Ad> each)
            throws IOException, GeneralSecurityException {
        try (Connection connection = Connection.open(address, deadline)) {
            return ask(connection, Handshake.open(connection, security, query.type()), query, each);
        }
    }

    private Session ask(Connection connection, Session granted, Query query, Consumer<Ad> each)
            throws IOException, GeneralSecurityException {
        connection.write().ad(query.toRequest()).send();
        connection.packets().allow(query.allowance().bytes());
        Incoming reply = connection.read();
        Ad previous = lastAnswers.getOrDefault(query.type(), Ad.EMPTY);
        long attributes = 0;
        for (int count = 1; reply.integer() != 0; count++) {
            previous = reply.ad(previous);
            attributes += previous.size() + 1;
            if (attributes > query.allowance().attributes()
                    || (query.allowance() == Query.Allowance.KEPT && count > MAX_KEPT_ADS)) {
                throw QueryException.garbled("it has too many ads or attributes");
            }
            if (count == 1) {
                lastAnswers.put(query.type(), previous);
            }
            each.accept(previous);
        }
        session = granted;
        return granted;
    }
}
