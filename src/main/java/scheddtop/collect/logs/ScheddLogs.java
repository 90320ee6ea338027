package scheddtop.collect.logs;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import scheddtop.collect.logs.LogText.Line;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.topic.Refusals;
import scheddtop.sample.topic.ScheddExit;

/** What the logs of one schedd and of its master say. Of a known line only its fields are kept, and of any other nothing. */
final class ScheddLogs {
    private static final Pattern EXIT = Pattern.compile(
            "The (\\w+) \\(pid \\d+\\) (?:exited with status (\\d{1,3})|died due to signal (\\d{1,3})|was killed)");
    private static final Pattern LAST_WORDS = Pattern.compile("ERROR \"((?:(?!\" at line \\d+ in file ).){1,400})");
    private static final Pattern DENIED = Pattern.compile(
            "PERMISSION DENIED to (\\S+)(?: user)? from host (\\S+) for command (\\d+) .*?, access level (READ|WRITE|DAEMON|NEGOTIATOR|ADMINISTRATOR|CONFIG):");
    private static final Pattern UNMAPPED = Pattern.compile(
            "DC_AUTHENTICATE: authentication of <\\[?([\\w.:]+?)]?:\\d+[^ ]*> did not result in a valid mapped user name, which is required for this command \\((\\d+) ");
    private static final Pattern UNAUTHENTICATED =
            Pattern.compile("DC_AUTHENTICATE: required authentication of (\\S+) failed()");

    private static final String QMGMT_WRITE_CMD = "1112";

    /** The status with which a daemon tells its master not to start it again. */
    private static final int STAY_DOWN = 99;

    /** Writing a core file can keep a large schedd from ending for this long. */
    private static final long DYING_MILLIS = 120_000;

    /** Stamps are in whole seconds, and two logs are dated apart. */
    private static final long SLACK_MILLIS = 2_000;

    private static final int EXITS_KEPT = 50;
    private static final int REFUSALS_KEPT = 1_000;
    private static final int CLIENTS_KEPT = 20;

    /**
     * Where the logs are.
     *
     * @param name what the master calls this schedd
     * @param hosts the addresses of its own machine
     */
    record Places(Path scheddLog, Optional<Path> masterLog, String name, Set<String> hosts) {}

    private final Places places;
    private final LogTail own;
    private final Optional<LogTail> masters;
    private final Deque<Line> lastWords = new ArrayDeque<>();
    private final Deque<ScheddExit> exits = new ArrayDeque<>();
    private final Deque<Refusals> refusals = new ArrayDeque<>();

    ScheddLogs(Places places) {
        this.places = places;
        this.own = new LogTail(places.scheddLog());
        this.masters = places.masterLog().map(LogTail::new);
    }

    Places places() {
        return places;
    }

    /** The master's log is read first, so that the last words before each of its exits have been written. */
    void read() {
        List<LogText> ofMaster = masters.map(LogTail::read).orElse(List.of());
        for (LogText text : own.read()) {
            text.lines("ERROR \"", LAST_WORDS).forEach(line -> keep(lastWords, line, EXITS_KEPT));
            for (Line line : text.lines("PERMISSION DENIED", DENIED)) {
                String user = line.fields().group(1);
                refused(
                        line,
                        user.contains("@") && Identity.isPerson(user) ? user : "",
                        2,
                        line.fields().group(4));
            }
            text.lines("valid mapped user name", UNMAPPED).forEach(line -> refused(line, "", 1, ""));
            text.lines("required authentication", UNAUTHENTICATED).forEach(line -> refused(line, "", 1, ""));
        }
        for (LogText text : ofMaster) {
            for (Line line : text.lines(" (pid ", EXIT)) {
                if (line.fields().group(1).equalsIgnoreCase(places.name())) {
                    keep(exits, exitIn(line), EXITS_KEPT);
                }
            }
        }
    }

    /** Takes the number of the field that has the host. The command is in the next. */
    private void refused(Line line, String user, int hostField, String level) {
        String host = line.fields().group(hostField);
        Refusals.Request request = line.fields().group(hostField + 1).equals(QMGMT_WRITE_CMD)
                ? Refusals.Request.SUBMIT
                : Refusals.Request.OTHER;
        keep(
                refusals,
                new Refusals(user, host, places.hosts().contains(host), request, level, 1, line.time(), line.time()),
                REFUSALS_KEPT);
    }

    private ScheddExit exitIn(Line line) {
        String status = line.fields().group(2);
        String signal = line.fields().group(3);
        if (signal != null) {
            return new ScheddExit(
                    line.time(), ScheddExit.Kind.SIGNAL, Long.parseLong(signal), wordsBefore(line.time()));
        }
        if (status == null) {
            return new ScheddExit(line.time(), ScheddExit.Kind.HUNG, 0, "");
        }
        long code = Long.parseLong(status);
        return code == 0 || code == STAY_DOWN
                ? new ScheddExit(line.time(), ScheddExit.Kind.ASKED, code, "")
                : new ScheddExit(line.time(), ScheddExit.Kind.STATUS, code, wordsBefore(line.time()));
    }

    /** Each message explains one exit at most. */
    private String wordsBefore(long time) {
        String words = "";
        while (!lastWords.isEmpty() && lastWords.getFirst().time() <= time + SLACK_MILLIS) {
            Line line = lastWords.removeFirst();
            words = line.time() >= time - DYING_MILLIS ? line.fields().group(1) : "";
        }
        return words;
    }

    private static <T> void keep(Deque<T> latest, T item, int most) {
        latest.addLast(item);
        if (latest.size() > most) {
            latest.removeFirst();
        }
    }

    List<ScheddExit> exits() {
        return List.copyOf(exits);
    }

    /** Those of the window that ends at a time, summed by client. The most often refused comes first. */
    List<Refusals> refusals(long now) {
        refusals.removeIf(one -> now - one.last() > Refusals.WINDOW.toMillis());
        Map<List<Object>, Refusals> byClient = new LinkedHashMap<>();
        refusals.forEach(one ->
                byClient.merge(List.of(one.user(), one.host(), one.request(), one.level()), one, Refusals::plus));
        return byClient.values().stream()
                .sorted(Comparator.comparingDouble(Refusals::count).reversed())
                .limit(CLIENTS_KEPT)
                .toList();
    }
}
