package scheddtop.collect.cedar;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.ClientSecurity.Level;
import scheddtop.collect.cedar.QueryException.Problem;

/** Speaks to one daemon, one query at a time: a schedd has one thread, and must work through even abandoned ones. */
public final class NativeClient implements Client {

    private final Dialer dialer;

    /** By whether they are for commands that need authentication, so that the others stay as anonymous as they were. */
    private final Map<Boolean, Session> sessions = new HashMap<>();

    /** The first ad of the last reply to each command, whose names the next will almost surely repeat. */
    private final Map<Integer, Ad> lastAnswers = new HashMap<>();

    private ClientSecurity security;

    /** A command that has been begun, and that the daemon has yet to attend to. */
    private @Nullable Handshake begun;

    private interface Step<T> {
        T run() throws IOException, GeneralSecurityException;
    }

    public NativeClient(ClientSecurity security, Routing routing) {
        this.security = security;
        this.dialer = new Dialer(routing);
    }

    @Override
    public synchronized boolean awaitTurn(Address address, Command command, Duration timeout, Duration wait)
            throws QueryException {
        if (begun == null) {
            begun = explained(address, timeout, () -> begin(new Exchange(address, command, timeout, ad -> {})));
        }
        return begun.connection().awaitReply(wait);
    }

    @Override
    public synchronized Credentials query(Address address, Command command, Duration timeout, Consumer<Ad> each)
            throws QueryException {
        return explained(
                address,
                timeout,
                () -> run(new Exchange(address, command, timeout, each)).credentials());
    }

    private static <T> T explained(Address address, Duration timeout, Step<T> step) throws QueryException {
        try {
            return step.run();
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

    /** The session is taken out until the command succeeds, so that after any failure the next gets a real verdict. */
    private Handshake begin(Exchange exchange) throws IOException, GeneralSecurityException {
        Command command = exchange.command;
        Session known = sessions.remove(command.needsAuthentication());
        if (known != null && known.serves(command)) {
            return exchange.greet(connection -> Handshake.resume(connection, known, command));
        }
        if (command.needsAuthentication() && !mayAuthenticate(exchange.address)) {
            throw QueryException.unauthenticated("there is no credential for it");
        }
        return exchange.open(command.needsAuthentication() ? security.authenticating() : security);
    }

    /** A hopeless attempt is not made, since it would leave a complaint in the daemon's log. */
    private boolean mayAuthenticate(Address address) {
        return security.authentication() != Level.NEVER
                && (address.isOnThisMachine()
                        || sessions.values().stream().anyMatch(session -> !session.isAnonymous())
                        || security.hasCredential());
    }

    private Session run(Exchange exchange) throws IOException, GeneralSecurityException {
        Handshake waiting = begun;
        begun = null;
        if (waiting != null && !waiting.admits(exchange.command)) {
            waiting.connection().close();
            waiting = null;
        }
        Handshake first = waiting != null ? waiting : begin(exchange);
        try {
            Optional<Session> served = exchange.finish(first);
            return served.isPresent()
                    ? served.get()
                    : exchange.finish(begin(exchange)).orElseThrow();
        } catch (Handshake.AuthenticationWanted e) {
            if (security.authentication() == Level.REQUIRED || security.authentication() == Level.NEVER) {
                throw e;
            }
            return insistOnAuthentication(exchange);
        } catch (QueryException e) {
            if (e.problem() != Problem.UNTRUSTED || exchange.command.needsAuthentication()) {
                throw e;
            }
            return doWithoutSsl(exchange, e);
        }
    }

    private Session insistOnAuthentication(Exchange exchange) throws IOException, GeneralSecurityException {
        try {
            return adopt(security.authenticating(), exchange);
        } catch (QueryException e) {
            throw e.problem() == Problem.UNREACHABLE
                    ? QueryException.unauthenticated("the daemon refuses anonymous readers, and will not authenticate")
                    : e;
        }
    }

    private Session doWithoutSsl(Exchange exchange, QueryException untrusted)
            throws IOException, GeneralSecurityException {
        for (ClientSecurity other : security.withoutSsl()) {
            try {
                return adopt(other, exchange);
            } catch (QueryException | Handshake.AuthenticationWanted e) {
                untrusted.addSuppressed(e);
            }
        }
        throw untrusted;
    }

    /** Tries other security levels or methods, and keeps them only if they helped. */
    private Session adopt(ClientSecurity other, Exchange exchange) throws IOException, GeneralSecurityException {
        Session session = exchange.finish(exchange.open(other)).orElseThrow();
        security = other;
        return session;
    }

    private interface Greeting {
        Handshake send(Connection connection) throws IOException, GeneralSecurityException;
    }

    /** One command, over as many connections as it takes to agree on security. */
    private final class Exchange {
        private final Address address;
        private final Command command;
        private final long deadlineNanos;
        private final Consumer<Ad> each;

        Exchange(Address address, Command command, Duration timeout, Consumer<Ad> each) {
            this.address = address;
            this.command = command;
            this.deadlineNanos = System.nanoTime() + timeout.toNanos();
            this.each = each;
        }

        Handshake open(ClientSecurity offered) throws IOException, GeneralSecurityException {
            return greet(connection -> Handshake.open(connection, offered, command));
        }

        Handshake greet(Greeting greeting) throws IOException, GeneralSecurityException {
            Socket socket = dialer.connect(address, deadlineNanos);
            try {
                return greeting.send(new Connection(address, socket, deadlineNanos));
            } catch (IOException | GeneralSecurityException e) {
                socket.close();
                throw e;
            }
        }

        Optional<Session> finish(Handshake handshake) throws IOException, GeneralSecurityException {
            try (Connection connection = handshake.connection()) {
                Optional<Session> session = handshake.complete(command);
                if (session.isPresent()) {

                    Reply reply = new Reply(
                            connection,
                            command.allowance(),
                            lastAnswers.getOrDefault(command.number(), Ad.EMPTY),
                            each);
                    command.read(reply);
                    lastAnswers.put(command.number(), reply.firstAd());
                    sessions.put(command.needsAuthentication(), session.get());
                }
                return session;
            }
        }
    }
}
