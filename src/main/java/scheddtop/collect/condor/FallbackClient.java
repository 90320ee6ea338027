package scheddtop.collect.condor;

import java.time.Duration;
import java.util.function.Consumer;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.Credentials;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.cedar.QueryException.Problem;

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
    public synchronized Credentials query(Address address, Command command, Duration timeout, Consumer<Ad> each)
            throws QueryException {
        if (needsTool && ToolClient.canSend(command)) {
            return throughTool(address, command, timeout, each);
        }
        try {
            return direct.query(address, command, timeout, each);
        } catch (QueryException first) {
            // A daemon that is down or stuck is so for the tool too, which would only add to its load.
            if (!(command instanceof Query) || (!first.problem().isRefusal() && first.problem() != Problem.BROKERED)) {
                throw first;
            }
            try {
                return throughTool(address, command, timeout, each);
            } catch (QueryException second) {
                throw new QueryException(
                        first.problem() == Problem.BROKERED ? second.problem() : first.problem(),
                        first.reason() + ", and " + ToolClient.PROGRAM + " did no better");
            }
        }
    }

    @Override
    public synchronized boolean awaitTurn(Address address, Command command, Duration timeout, Duration wait)
            throws QueryException {
        return needsTool || address.needsBroker() || direct.awaitTurn(address, command, timeout, wait);
    }

    private Credentials throughTool(Address address, Command command, Duration timeout, Consumer<Ad> each)
            throws QueryException {
        // Only a poll says whether the tool still works.
        needsTool &= !(command instanceof Query);
        Credentials credentials = tool.query(address, command, timeout, each);
        needsTool = true;
        return credentials;
    }
}
