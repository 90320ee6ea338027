package scheddtop.condor;

import java.time.Duration;
import java.util.function.Consumer;
import scheddtop.cedar.Address;
import scheddtop.cedar.Client;
import scheddtop.cedar.Credentials;
import scheddtop.cedar.Query;
import scheddtop.cedar.QueryException;
import scheddtop.cedar.QueryException.Problem;
import scheddtop.classad.Ad;

/** Speaks to one daemon natively, and through the tool for as long as only that works. */
final class FallbackClient implements Client {
    private final Client direct;
    private final Client tool;
    private boolean needsTool;

    FallbackClient(Client direct, Client tool) {
        this.direct = direct;
        this.tool = tool;
    }

    @Override
    public synchronized Credentials query(Address address, Query query, Duration timeout, Consumer<Ad> each)
            throws QueryException {
        if (needsTool) {
            return throughTool(address, query, timeout, each);
        }
        try {
            return direct.query(address, query, timeout, each);
        } catch (QueryException first) {
            // A daemon that is down or stuck is so for the tool too, which would only add to its load.
            if (!first.problem().isRefusal() && first.problem() != Problem.BROKERED) {
                throw first;
            }
            try {
                return throughTool(address, query, timeout, each);
            } catch (QueryException second) {
                throw new QueryException(
                        first.problem(), first.reason() + ", and " + ToolClient.PROGRAM + " did no better");
            }
        }
    }

    private Credentials throughTool(Address address, Query query, Duration timeout, Consumer<Ad> each)
            throws QueryException {
        needsTool = false;
        Credentials credentials = tool.query(address, query, timeout, each);
        needsTool = true;
        return credentials;
    }
}
