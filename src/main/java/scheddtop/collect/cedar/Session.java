package scheddtop.collect.cedar;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A security session, kept in memory only, which spares later queries the handshake. */
record Session(String id, @Nullable SessionKey key, Set<String> commands, Credentials credentials) {
    boolean isAnonymous() {
        return credentials.method().isEmpty();
    }

    /** Encrypts the rest of a connection, if the session has a key. */
    void protect(Connection connection) {
        if (key != null) {
            connection.packets().encrypt(key);
        }
    }

    boolean serves(Command command) {
        return commands.contains(Integer.toString(command.number()));
    }
}
