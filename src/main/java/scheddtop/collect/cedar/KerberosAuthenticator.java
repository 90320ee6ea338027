package scheddtop.collect.cedar;

import java.io.IOException;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Optional;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSCredential;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;

/** Proves a Kerberos ticket, and has the daemon prove its key. HTCondor sends Kerberos's own messages, without GSS's framing. */
final class KerberosAuthenticator implements Authentication.Authenticator {
    static final String NO_TICKET = "no valid ticket, which kinit would get";

    private static final String MECHANISM = "1.2.840.113554.1.2.2";
    private static final int GSS_TOKEN = 0x60;
    private static final byte[] REPLY_MARK = {2, 0};

    private static final int ABORT = -1;
    private static final int GRANT = 1;
    private static final int MUTUAL = 3;
    private static final int PROCEED = 4;

    static {
        // The system's library reads every kind of ticket cache and never prompts. The JDK's own does neither.
        System.setProperty("sun.security.jgss.native", "true");
    }

    private final String service;

    KerberosAuthenticator(String service) {
        this.service = service;
    }

    static boolean hasTicket() {
        try {
            GSSCredential ticket = GSSManager.getInstance()
                    .createCredential(
                            null, GSSCredential.DEFAULT_LIFETIME, new Oid(MECHANISM), GSSCredential.INITIATE_ONLY);
            int seconds = ticket.getRemainingLifetime();
            ticket.dispose();
            return seconds > 0;
        } catch (GSSException none) {
            return false;
        }
    }

    @Override
    public Optional<String> authenticate(Connection connection) throws IOException, GeneralSecurityException {
        if (!hasTicket()) {
            connection.write().integer(ABORT).send();
            return Optional.of(NO_TICKET);
        }
        String host = hostOf(connection);
        try {
            GSSManager manager = GSSManager.getInstance();
            GSSContext context = manager.createContext(
                    manager.createName(service + "@" + host, GSSName.NT_HOSTBASED_SERVICE),
                    new Oid(MECHANISM),
                    null,
                    GSSContext.DEFAULT_LIFETIME);
            try {
                context.requestMutualAuth(true);
                return exchange(connection, context, service + "/" + host);
            } finally {
                context.dispose();
            }
        } catch (GSSException e) {
            throw QueryException.unauthenticated(
                    "KERBEROS: the daemon did not prove that it is " + service + "/" + host);
        }
    }

    private static Optional<String> exchange(Connection connection, GSSContext context, String principal)
            throws IOException, GeneralSecurityException, GSSException {
        byte[] mechanism = new Oid(MECHANISM).getDER();
        byte[] framed;
        try {
            framed = Der.content(context.initSecContext(new byte[0], 0, 0));
        } catch (GSSException e) {
            connection.write().integer(ABORT).send();
            return Optional.of("the KDC gave no ticket for " + principal);
        }
        connection.write().integer(PROCEED).send();
        connection
                .write()
                .integer(PROCEED)
                .blob(Arrays.copyOfRange(framed, mechanism.length + REPLY_MARK.length, framed.length))
                .send();
        if (connection.read().onlyInteger() != MUTUAL) {
            return Optional.of("the daemon rejected the ticket for " + principal);
        }
        Incoming message = connection.read();
        message.integer();
        byte[] reply = Der.item(GSS_TOKEN, mechanism, REPLY_MARK, message.blob());
        message.finish();
        context.initSecContext(reply, 0, reply.length);
        if (!context.isEstablished()) {
            throw new GSSException(GSSException.DEFECTIVE_TOKEN);
        }
        connection.write().integer(GRANT).send();
        return connection.read().onlyInteger() == GRANT
                ? Optional.empty()
                : Optional.of("the daemon does not accept your realm");
    }

    /** HTCondor's tools name a daemon by the reverse lookup of its address. */
    private static String hostOf(Connection connection) {
        InetAddress peer = connection.peer().getAddress();
        String name = peer.getCanonicalHostName();
        return name.equals(peer.getHostAddress()) ? connection.address().hostName() : name;
    }
}
