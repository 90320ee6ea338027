package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.List;

/** Asks a schedd for the last records of its history, newest first. It reads no more than so many. */
public record HistoryQuery(List<String> projection, int records) implements Command {
    private static final int QUERY_SCHEDD_HISTORY = 515;

    @Override
    public int number() {
        return QUERY_SCHEDD_HISTORY;
    }

    @Override
    public void write(Outgoing body) {
        body.ad(new Request()
                .expression("Requirements", "true")
                .string("Projection", String.join(",", projection))
                .integer("NumJobMatches", records)
                .integer("ScanLimit", records)
                .expression("StreamResults", "true"));
    }

    @Override
    public void read(Reply reply) throws IOException {
        JobQuery.readJobs(reply, reply::deliver);
    }

    @Override
    public String toString() {
        return "history query";
    }
}
