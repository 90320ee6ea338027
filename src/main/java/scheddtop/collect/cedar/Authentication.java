package scheddtop.collect.cedar;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.ClientSecurity.Level;

/** Agrees on an authentication method with the daemon, trying each common one in turn. */
final class Authentication {
    private enum Method {
        FS(4, Set.of("FS")),
        TOKEN(2048, Set.of("TOKEN", "TOKENS", "IDTOKEN", "IDTOKENS")),
        KERBEROS(64, Set.of("KERBEROS")),
        SSL(256, Set.of("SSL")),
        ANONYMOUS(128, Set.of("ANONYMOUS"));

        private final int bit;

        @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
        private final Set<String> spellings;

        Method(int bit, Set<String> spellings) {
            this.bit = bit;
            this.spellings = spellings;
        }

        static List<Method> among(List<String> names) {
            return names.stream()
                    .flatMap(name -> Arrays.stream(values())
                            .filter(method ->
                                    method.spellings.contains(name.strip().toUpperCase(Locale.ROOT))))
                    .distinct()
                    .toList();
        }
    }

    /** One method's exchange. It stays in step with the daemon when it fails, so that the next can be tried. */
    interface Authenticator {
        /** Runs the exchange, and returns why it failed, or nothing. */
        Optional<String> authenticate(Connection connection) throws IOException, GeneralSecurityException;
    }

    private final Connection connection;
    private final ClientSecurity security;
    private final List<Method> offered;
    private final List<String> failures = new ArrayList<>();

    Authentication(Connection connection, ClientSecurity security) throws SocketException {
        this.connection = connection;
        this.security = security;
        boolean local = FsAuthenticator.isLocal(connection.peer().getAddress());
        this.offered = Method.among(security.methods()).stream()
                .filter(method -> local || method != Method.FS)
                .toList();
    }

    String offer() {
        return offered.stream().map(Method::name).collect(joining(","));
    }

    /** Returns the method that succeeded, or an empty string if none did and both sides can do without. */
    String run(Ad policy) throws IOException, GeneralSecurityException {
        Map<Method, Authenticator> untried = authenticators(policy);
        try {
            while (true) {
                connection
                        .write()
                        .integer(untried.keySet().stream()
                                .mapToInt(method -> method.bit)
                                .sum())
                        .send();
                long choice = connection.read().onlyInteger();
                if (choice == 0) {
                    break;
                }
                Method method = untried.keySet().stream()
                        .filter(candidate -> candidate.bit == choice)
                        .findAny()
                        .orElseThrow(() -> QueryException.garbled("the daemon chose a method that was not offered"));
                Optional<String> failure =
                        requireNonNull(untried.remove(method)).authenticate(connection);
                if (failure.isEmpty()) {
                    if (connection.read().onlyInteger() != 0) {
                        throw QueryException.unauthenticated("the daemon wants a key exchange older than ECDH");
                    }
                    return method.name();
                }
                failures.add(method + ": " + failure.get());
            }
        } catch (EOFException | SocketException e) {
            throw refusal(policy);
        }
        if (security.authentication() == Level.REQUIRED
                || !policy.source("AuthRequired").equalsIgnoreCase("false")) {
            throw refusal(policy);
        }
        return "";
    }

    private Map<Method, Authenticator> authenticators(Ad policy) {
        Map<Method, Authenticator> authenticators = new EnumMap<>(Method.class);
        for (Method method : methodsOf(policy)) {
            if (!offered.contains(method)) {
                continue;
            }
            switch (method) {
                case FS ->
                    authenticators.put(
                            method, new FsAuthenticator(security.fsDirectory(), policy.string("RemoteVersion")));
                case KERBEROS -> authenticators.put(method, new KerberosAuthenticator(security.kerberosService()));
                case SSL -> authenticators.put(method, new SslAuthenticator(security.trust(), security.certificates()));
                case ANONYMOUS ->
                    authenticators.put(
                            method,
                            daemon -> daemon.read().onlyInteger() == 1
                                    ? Optional.empty()
                                    : Optional.of("the daemon declined"));
                case TOKEN -> {
                    Tokens tokens = Tokens.in(security.tokenDirectory());
                    Instant now = Instant.now();
                    tokens.usable(policy, now)
                            .ifPresentOrElse(
                                    token -> authenticators.put(method, new TokenAuthenticator(token)),
                                    () -> failures.add(method + ": " + tokens.whyNone(policy)));
                }
            }
        }
        return authenticators;
    }

    /** HTCondor lists Kerberos by default, so a ticket is the thing to get only where it comes before tokens. */
    private QueryException refusal(Ad policy) {
        boolean wantsTicket = failures.contains(Method.KERBEROS + ": " + KerberosAuthenticator.NO_TICKET)
                && methodsOf(policy).stream()
                        .takeWhile(method -> method != Method.KERBEROS)
                        .noneMatch(Method.TOKEN::equals);
        return new QueryException(
                wantsTicket ? QueryException.Problem.NO_TICKET : QueryException.Problem.UNAUTHENTICATED,
                failures.isEmpty()
                        ? "the daemon accepts none of the authentication methods offered (" + offer() + ")"
                        : "authentication failed (" + String.join("; ", failures) + ")");
    }

    private static List<Method> methodsOf(Ad policy) {
        return Method.among(List.of(policy.string("AuthMethodsList").split(",")));
    }
}
