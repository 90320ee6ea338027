package scheddtop.collect.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.topic.AuditedUser;

/** Reads the end of a schedd's audit log. Only users, counts and job ids are kept of it. */
final class AuditLog {
    private static final int TAIL_BYTES = 2 << 20;
    private static final Pattern LINE = Pattern.compile(
            "^[^(]*(?:\\(fd:\\d+\\) )?(?:\\(pid:(\\d{1,9})\\) )?(?:\\([\\w:]+\\) )*?\\(cid:(\\d{1,18})\\) (?:\\([\\w:|]+\\) )*(.*)");
    private static final Pattern COMMAND = Pattern.compile("Command=(\\w+), peer=.*");
    private static final Pattern USER = Pattern.compile("AuthMethod=.*, CondorId=(\\S+)");
    private static final Pattern SUBMIT = Pattern.compile("Submitting new job (\\d{1,9})\\.(\\d{1,9})");

    /** One client's connection. */
    record Session(String command, String user, long submitted, long cluster, long lastJob) {
        Activity activity() {
            return command.equals("ACT_ON_JOBS")
                    ? Activity.MASS_ACTION
                    : submitted > 0 ? Activity.SUBMITS : Activity.EDITS;
        }
    }

    private AuditLog() {}

    /** The sessions of one process that begin after a position in the file, oldest first. Schedds may share a log, and say which they are only with D_PID. */
    static List<Session> read(File file, long pid, long from) {
        Map<String, Session> sessions = new LinkedHashMap<>();
        for (String line : tail(file, from).lines().toList()) {
            Matcher parts = LINE.matcher(line);
            if (parts.find() && (parts.group(1) == null || Long.parseLong(parts.group(1)) == pid)) {
                sessions.compute(parts.group(2), (id, before) -> next(before, parts.group(3)));
            }
        }
        return sessions.values().stream()
                .filter(session -> Identity.isPerson(session.user()))
                .toList();
    }

    private static @Nullable Session next(@Nullable Session before, String text) {
        Matcher command = COMMAND.matcher(text);
        if (before == null) {
            return command.matches() ? new Session(command.group(1), "", 0, 0, 0) : null;
        }
        Matcher user = USER.matcher(text);
        Matcher job = SUBMIT.matcher(text);
        if (before.user().isEmpty() && user.matches()) {
            return new Session(before.command(), user.group(1), 0, 0, 0);
        }
        return job.matches()
                ? new Session(
                        before.command(),
                        before.user(),
                        before.submitted() + 1,
                        Long.parseLong(job.group(1)),
                        Long.parseLong(job.group(2)))
                : before;
    }

    /** For each user, their sessions in all and of each activity. */
    static List<AuditedUser> byUser(List<Session> sessions) {
        List<AuditedUser> users = new ArrayList<>();
        sessions.stream()
                .collect(Collectors.groupingBy(Session::user, TreeMap::new, Collectors.toList()))
                .forEach((user, theirs) -> users.add(new AuditedUser(
                        user,
                        theirs.size(),
                        count(theirs, Activity.SUBMITS),
                        count(theirs, Activity.EDITS),
                        count(theirs, Activity.MASS_ACTION))));
        return users;
    }

    private static long count(List<Session> sessions, Activity activity) {
        return sessions.stream()
                .filter(session -> session.activity() == activity)
                .count();
    }

    private static String tail(File file, long from) {
        try (RandomAccessFile log = new RandomAccessFile(file, "r")) {
            long length = log.length();
            long start = Math.max(from > length ? 0 : from, length - TAIL_BYTES);
            byte[] bytes = new byte[(int) (length - start)];
            log.seek(start);
            log.readFully(bytes);
            return new String(bytes, UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }
}
