package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.function.Consumer;
import scheddtop.classad.Ad;

/** A daemon's answer to one command, read within that command's allowance. */
public final class Reply {
    private final Connection connection;
    private final Allowance allowance;
    private final Consumer<Ad> each;
    private Ad first;
    private Ad previous;
    private long ads;
    private long attributes;

    /** Takes an ad whose names the first one will probably repeat. */
    Reply(Connection connection, Allowance allowance, Ad expected, Consumer<Ad> each) {
        this.connection = connection;
        this.allowance = allowance;
        this.each = each;
        this.first = expected;
        this.previous = expected;
        connection.packets().allow(allowance.bytes());
    }

    Incoming nextMessage() {
        return connection.read();
    }

    Ad readAd(Incoming message) throws IOException {
        previous = message.ad(previous);
        first = ++ads == 1 ? previous : first;
        attributes += previous.size() + 1;
        if (!allowance.admits(ads, attributes)) {
            throw QueryException.garbled("it has too many ads or attributes");
        }
        return previous;
    }

    void deliver(Ad ad) {
        each.accept(ad);
    }

    Ad firstAd() {
        return first;
    }
}
