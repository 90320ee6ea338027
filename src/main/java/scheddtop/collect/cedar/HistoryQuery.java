package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.List;

/** Asks a schedd for the last records of its history, newest first. It reads no more than so many. */
public record HistoryQuery(String constraint, List<String> projection, int matches, int records) implements Command {
    private static final int QUERY_SCHEDD_HISTORY = 515;

    public HistoryQuery(List<String> projection, int records) {
        this("true", projection, records, records);
    }

    @Override
    public int number() {
        return QUERY_SCHEDD_HISTORY;
    }

    @Override
    public void write(Outgoing body) {
        body.ad(new Request()
                .expression("Requirements", constraint)
                .string("Projection", String.join(",", projection))
                .integer("NumJobMatches", matches)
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
