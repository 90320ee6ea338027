package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.StringJoiner;
import scheddtop.classad.AdBuilder;

/**
 * Asks a daemon for one value of its configuration, or with {@code ?names:REGEX} for the names that match. The answer
 * is one ad, which is empty if the name is not set.
 */
public record ConfigQuery(String name) implements Command {
    private static final int DC_CONFIG_VAL = 60007;

    @Override
    public int number() {
        return DC_CONFIG_VAL;
    }

    @Override
    public void write(Outgoing body) {
        body.string(name);
    }

    @Override
    public void read(Reply reply) throws IOException {
        Incoming message = reply.nextMessage();
        AdBuilder ad = new AdBuilder();
        String value = message.nullableString();
        if (name.startsWith("?names:")) {
            StringJoiner names = new StringJoiner(" ").add(value);
            while (!message.isAtEnd()) {
                names.add(message.nullableString());
            }
            ad.string("Names", names.toString());
        } else if (!message.isAtEnd()) {
            var unusedRawText = message.nullableString();
            ad.string("Value", value).string("Origin", message.nullableString());
        }
        message.finish();
        reply.deliver(ad.build());
    }

    @Override
    public String toString() {
        return "setting " + name;
    }
}
