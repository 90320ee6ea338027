package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.List;
import scheddtop.classad.Ad;

/** Asks a schedd for its user records, whose job counts are live. It answers from 23.0, without forking. */
public record UserQuery(List<String> projection) implements Command {
    private static final int QUERY_USERREC_ADS = 540;

    @Override
    public int number() {
        return QUERY_USERREC_ADS;
    }

    @Override
    public boolean needsAuthentication() {
        return true;
    }

    @Override
    public void write(Outgoing body) {
        body.ad(new Request().string("Projection", String.join(" ", projection)));
    }

    @Override
    public void read(Reply reply) throws IOException {
        Incoming message = reply.nextMessage();
        for (Ad ad = reply.readAd(message); !ad.string("MyType").equals("Summary"); ad = reply.readAd(message)) {
            reply.deliver(ad);
        }
    }

    @Override
    public String toString() {
        return "user records";
    }
}
