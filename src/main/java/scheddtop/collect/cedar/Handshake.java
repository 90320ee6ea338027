package scheddtop.collect.cedar;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.ClientSecurity.Level;
import scheddtop.collect.cedar.QueryException.Problem;

/** Opens or resumes a security session on a new connection, and sends a command in it. */
final class Handshake {
    private static final int DC_AUTHENTICATE = 60010;
    private static final String PROTOCOL_VERSION = "$CondorVersion: 23.9.6 2024-08-08 $";
    private static final String ANONYMOUS = "unauthenticated@unmapped";

    /** A session's id ends in the daemon's time and a serial number. */
    private static final Pattern SESSION_ID = Pattern.compile(":(\\d{9,11}):\\d{1,10}$");

    /** A daemon takes about this long to send an answer, in many packets. Waiting it out spares a wake-up for each. */
    private static final long ANSWER_NANOS = 2_000_000;

    private final Connection connection;
    private final @Nullable Command sent;
    private final Completion completion;

    private interface Completion {
        Optional<Session> run() throws IOException, GeneralSecurityException;
    }

    private Handshake(Connection connection, @Nullable Command sent, Completion completion) {
        this.connection = connection;
        this.sent = sent;
        this.completion = completion;
    }

    Connection connection() {
        return connection;
    }

    /** Whether a command of the number that was announced can still be the one that is answered. */
    boolean admits(Command command) {
        return sent == null || sent.equals(command);
    }

    /** Goes on until the reply is due; nothing if the daemon no longer knows the session that was to be resumed. */
    Optional<Session> complete(Command command) throws IOException, GeneralSecurityException {
        Optional<Session> session = completion.run();
        if (session.isPresent() && sent == null) {
            send(connection, command);
        }
        return session;
    }

    /** The daemon would not serve a stranger, but might serve a client that authenticates. */
    static final class AuthenticationWanted extends IOException {
        AuthenticationWanted(String reason) {
            super(reason);
        }
    }

    /** Both kinds of request start here, because every one must carry RemoteVersion. */
    private static Request request(Command command) {
        return new Request().integer("Command", command.number()).string("RemoteVersion", PROTOCOL_VERSION);
    }

    /** Asks to resume a session. */
    static Handshake resume(Connection connection, Session session, Command command)
            throws IOException, GeneralSecurityException {
        if (command instanceof Query && session.isAnonymous()) {
            return resumeUnconfirmed(connection, session, command);
        }
        greet(connection, resumption(session, command, true));
        return new Handshake(connection, null, () -> {
            if (!firstAnswer(connection).string("ReturnCode").equals("AUTHORIZED")) {
                return Optional.empty();
            }
            session.protect(connection);
            return Optional.of(session);
        });
    }

    /**
     * Sends the command right behind the greeting, so that the daemon attends to us once and not twice. A session that
     * has an identity always waits for the daemon's confirmation.
     */
    private static Handshake resumeUnconfirmed(Connection connection, Session session, Command command)
            throws IOException, GeneralSecurityException {
        connection
                .write()
                .integer(DC_AUTHENTICATE)
                .ad(resumption(session, command, false))
                .sendWithNext();
        session.protect(connection);
        try {
            send(connection, command);
        } catch (SocketException e) {
            throw hungUp(connection);
        }
        return new Handshake(connection, command, () -> connection.replies() ? Optional.of(session) : Optional.empty());
    }

    private static Request resumption(Session session, Command command, boolean confirmed) {
        Request request = request(command)
                .string("UseSession", "YES")
                .string("Sid", session.id())
                .expression("ResumeResponse", Boolean.toString(confirmed))
                .string("Nonce", Base64.getEncoder().encodeToString(Crypto.random(33)));
        return session.key() == null ? request : request.string("CryptoMethods", "AES");
    }

    private static void send(Connection connection, Command command) throws IOException, GeneralSecurityException {
        Outgoing body = connection.write();
        command.write(body);
        body.send();
        LockSupport.parkNanos(ANSWER_NANOS);
    }

    /** Asks for a new session. */
    static Handshake open(Connection connection, ClientSecurity security, Command command)
            throws IOException, GeneralSecurityException {
        KeyPair keys = Crypto.newKeyPair();
        Authentication authentication = new Authentication(connection, security);
        greet(
                connection,
                request(command)
                        .string("NewSession", "YES")
                        .string("Enact", "NO")
                        .string("Authentication", security.authentication().name())
                        .string("AuthenticationNew", security.authentication().name())
                        .string("AuthMethods", authentication.offer())
                        .string("Encryption", security.encryption().name())
                        .string("Integrity", security.integrity().name())
                        .string("CryptoMethods", "AES")
                        .string("ECDHPublicKey", Crypto.point(keys))
                        .string("SessionDuration", "86400")
                        .integer("SessionLease", 3600)
                        .string("Subsystem", "TOOL"));
        return new Handshake(connection, null, () -> Optional.of(agree(connection, security, authentication, keys)));
    }

    private static Session agree(
            Connection connection, ClientSecurity security, Authentication authentication, KeyPair keys)
            throws IOException, GeneralSecurityException {
        Ad policy = firstAnswer(connection);
        checkAgainst(security, policy);
        String method = says(policy, "Authentication") ? authentication.run(policy) : "";

        // Whether there is a key decides, not what the policy says about encryption: 25 encrypts whenever it can.
        SessionKey key =
                policy.has("ECDHPublicKey") ? new SessionKey(Crypto.agree(keys, policy.string("ECDHPublicKey"))) : null;
        if (key != null) {
            connection.packets().encrypt(key);
        }
        Ad verdict = verdict(connection, !says(policy, "Authentication"));
        return new Session(
                verdict.string("Sid"),
                key,
                Set.copyOf(List.of(verdict.string("ValidCommands").split(","))),
                new Credentials(verdict.string("User"), method, key != null, timeIn(verdict.string("Sid"))));
    }

    private static double timeIn(String sessionId) {
        Matcher parts = SESSION_ID.matcher(sessionId);
        return parts.find() ? Double.parseDouble(parts.group(1)) : Double.NaN;
    }

    private static void greet(Connection connection, Request request) throws IOException, GeneralSecurityException {
        try {
            connection.write().integer(DC_AUTHENTICATE).ad(request).send();
        } catch (SocketException e) {
            throw hungUp(connection);
        }
    }

    /** The latest first answer of any daemon. They nearly all have the same names, and reading is quicker with those known. */
    private static volatile Ad usualAnswer = Ad.EMPTY;

    private static Ad firstAnswer(Connection connection) throws IOException {
        try {
            Ad answer = connection.read().onlyAd(usualAnswer);
            usualAnswer = answer;
            return answer;
        } catch (EOFException | SocketException e) {
            throw hungUp(connection);
        }
    }

    private static QueryException hungUp(Connection connection) {
        return new QueryException(
                Problem.UNREACHABLE,
                connection.address() + " hung up at once: the daemon is down, or its security levels contradict ours");
    }

    /** The daemon's policy may not fall short of what the user's configuration requires. */
    private static void checkAgainst(ClientSecurity security, Ad policy) throws IOException {
        if (security.authentication() == Level.REQUIRED && !says(policy, "Authentication")) {
            throw QueryException.unauthenticated(
                    "the daemon offers no authentication, which SEC_CLIENT_AUTHENTICATION requires");
        }
        boolean keyed = policy.has("ECDHPublicKey");
        boolean aes = policy.string("CryptoMethods").split(",", 2)[0].strip().equalsIgnoreCase("AES");
        if (!aes && (keyed || (policy.has("CryptoMethods") && says(policy, "Encryption")))) {
            throw new QueryException(Problem.OLD_CIPHER, "the daemon offers only ciphers older than AES");
        }
        if (!keyed && security.needsKey()) {
            throw new AuthenticationWanted(
                    "the daemon offers no encryption, which the client's configuration requires");
        }
    }

    private static Ad verdict(Connection connection, boolean anonymous) throws IOException {
        Ad verdict;
        try {
            verdict = connection.read().onlyAd();
        } catch (EOFException | SocketException e) {
            // 23 has a key only after authentication, and hangs up if it had agreed to encrypt without one.
            String reason = "the daemon hung up while agreeing on security";
            throw anonymous ? new AuthenticationWanted(reason) : QueryException.unauthenticated(reason);
        }
        if (verdict.string("ReturnCode").equals("AUTHORIZED")) {
            return verdict;
        }
        String reason = "READ is denied to " + (verdict.string("User").isEmpty() ? ANONYMOUS : verdict.string("User"));
        throw anonymous ? new AuthenticationWanted(reason) : new QueryException(Problem.FORBIDDEN, reason);
    }

    private static boolean says(Ad policy, String feature) {
        return policy.string(feature).equalsIgnoreCase("YES");
    }
}
