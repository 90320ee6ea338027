package scheddtop.collect.cedar;

import java.io.IOException;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/**
 * Asks a negotiator how much of each concurrency limit is in use. The answer is one ad, by the limits' names with
 * underscores for dots. The negotiator sends all of its users too, so this is asked rarely.
 */
public record LimitsQuery() implements Command {
    private static final int GET_PRIORITY = 451;
    private static final String PREFIX = "ConcurrencyLimit_";

    @Override
    public int number() {
        return GET_PRIORITY;
    }

    @Override
    public void write(Outgoing body) {}

    @Override
    public void read(Reply reply) throws IOException {
        Incoming message = reply.nextMessage();
        Ad all = message.attributes(Ad.EMPTY);
        message.finish();
        AdBuilder inUse = new AdBuilder();
        for (int slot = 0; slot < all.size(); slot++) {
            String name = all.layout().name(slot);
            if (name.startsWith(PREFIX)) {
                inUse.real(name.substring(PREFIX.length()), all.number(slot));
            }
        }
        reply.deliver(inUse.build());
    }

    @Override
    public String toString() {
        return "limits in use";
    }
}
