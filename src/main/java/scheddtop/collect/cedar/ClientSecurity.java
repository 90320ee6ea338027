package scheddtop.collect.cedar;

import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What the user's configuration demands of a connection, and where its credentials are.
 *
 * @param methods the authentication methods allowed, in HTCondor's spelling, including any that are not spoken here
 * @param fsDirectory the only directory in which a daemon may ask for proof of a local user
 * @param kerberosService the first part of a daemon's principal
 */
public record ClientSecurity(
        Level authentication,
        Level encryption,
        Level integrity,
        List<String> methods,
        Path tokenDirectory,
        Path fsDirectory,
        TrustRoots trust,
        ClientCertificates certificates,
        String kerberosService) {
    public enum Level {
        NEVER,
        OPTIONAL,
        PREFERRED,
        REQUIRED
    }

    /** Whether there is anything with which to prove ourselves to a daemon on another machine. */
    boolean hasCredential() {
        return !Tokens.in(tokenDirectory).all().isEmpty()
                || !certificates.choose().managers().isEmpty()
                || (methods.stream().anyMatch("KERBEROS"::equalsIgnoreCase) && KerberosAuthenticator.hasTicket());
    }

    boolean needsKey() {
        return encryption == Level.REQUIRED || integrity == Level.REQUIRED;
    }

    ClientSecurity authenticating() {
        return new ClientSecurity(
                Level.REQUIRED,
                encryption,
                integrity,
                methods,
                tokenDirectory,
                fsDirectory,
                trust,
                certificates,
                kerberosService);
    }

    /** What is left to try, in order, where a certificate is not trusted and authentication is not required. */
    List<ClientSecurity> withoutSsl() {
        if (authentication == Level.REQUIRED) {
            return List.of();
        }
        List<String> others = methods.stream()
                .filter(method -> !method.equalsIgnoreCase("SSL"))
                .toList();
        UnaryOperator<Level> relaxed = level -> level == Level.PREFERRED ? Level.OPTIONAL : level;
        return List.of(
                new ClientSecurity(
                        authentication,
                        encryption,
                        integrity,
                        others,
                        tokenDirectory,
                        fsDirectory,
                        trust,
                        certificates,
                        kerberosService),
                new ClientSecurity(
                        Level.NEVER,
                        relaxed.apply(encryption),
                        relaxed.apply(integrity),
                        others,
                        tokenDirectory,
                        fsDirectory,
                        trust,
                        certificates,
                        kerberosService));
    }
}
