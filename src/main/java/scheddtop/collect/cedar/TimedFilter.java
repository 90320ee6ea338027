package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import scheddtop.classad.AdBuilder;

/**
 * Times a filter on a schedd's queue. A few jobs match at random, and the time runs from the first of them to the end,
 * which leaves out the wait for a busy schedd to attend. The answer is one ad, with {@code Seconds}.
 */
public record TimedFilter(String filter, double queuedJobs) implements Command {
    private static final double MATCHES = 50;

    @Override
    public int number() {
        return JobQuery.QUERY_JOB_ADS;
    }

    @Override
    public void write(Outgoing body) {
        long oneIn = Math.max(1, (long) (queuedJobs / MATCHES));
        body.ad(new Request()
                .expression("Requirements", "(" + filter + ") =?= \"timed\" || random(" + oneIn + ") == 0")
                .string("Projection", "ProcId"));
    }

    @Override
    public void read(Reply reply) throws IOException {
        List<Long> arrivals = new ArrayList<>();
        JobQuery.readJobs(reply, job -> arrivals.add(System.nanoTime()));
        reply.deliver(new AdBuilder()
                .real("Seconds", arrivals.isEmpty() ? Double.NaN : (System.nanoTime() - arrivals.get(0)) / 1e9)
                .build());
    }

    @Override
    public String toString() {
        return "job query, timed";
    }
}
