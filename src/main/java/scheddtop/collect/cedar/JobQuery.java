package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import scheddtop.classad.Ad;

/**
 * Asks a schedd about its queue, which makes it fork. No form of it returns every job.
 *
 * @param projection for groups it must hold every attribute that the constraint names, or the answer is empty
 */
public record JobQuery(Form form, String constraint, List<String> projection, int limit) implements Command {
    static final int QUERY_JOB_ADS = 516;

    /** The ids of more jobs would not fit in one value of a reply. */
    private static final int MOST_LISTED = 60_000;

    public enum Form {
        CLUSTERS,
        /** One ad for each distinct projection, with its {@code JobCount} and {@code JobIds}. */
        GROUPS,

        /** The first few jobs that match. */
        EXAMPLES
    }

    @Override
    public int number() {
        return QUERY_JOB_ADS;
    }

    @Override
    public void write(Outgoing body) {
        Request request = new Request()
                .expression("Requirements", constraint)
                .string("Projection", String.join(" ", projection))
                .integer("LimitResults", limit);
        body.ad(
                switch (form) {
                    case CLUSTERS ->
                        request.expression("IncludeClusterAd", "true").expression("NoProcAds", "true");

                    case GROUPS ->
                        request.expression("ProjectionIsGroupBy", "true").integer("MaxReturnedJobIds", MOST_LISTED);
                    case EXAMPLES -> request;
                });
    }

    @Override
    public void read(Reply reply) throws IOException {
        readJobs(reply, reply::deliver);
    }

    /** Each ad is a message of its own. The last has 0 for an owner, and a history's first may have 1. */
    static void readJobs(Reply reply, Consumer<Ad> receiver) throws IOException {
        while (true) {
            Incoming message = reply.nextMessage();
            Ad ad = reply.readAd(message);
            message.finish();
            if (ad.numberOr("ErrorCode", 0) != 0) {
                throw new QueryException(QueryException.Problem.HUNG_UP, "the schedd declined the job query");
            }
            if (ad.number("Owner") == 0) {
                return;
            }
            if (ad.number("Owner") != 1) {
                receiver.accept(ad);
            }
        }
    }

    @Override
    public String toString() {
        return "job query, " + form.name().toLowerCase(Locale.ROOT);
    }
}
