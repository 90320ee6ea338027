package scheddtop.cedar;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A security session, kept in memory only, which spares later queries the handshake. */
record Session(String id, @Nullable SessionKey key, Set<String> commands, Credentials credentials) {
    boolean serves(Command command) {
        return commands.contains(Integer.toString(command.number()));
    }
}
