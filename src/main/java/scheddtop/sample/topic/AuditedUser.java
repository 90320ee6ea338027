package scheddtop.sample.topic;

import java.time.Duration;

/** One user's latest sessions in the schedd's audit log, in all and by what they did. */
public record AuditedUser(
        @Holds(Holds.Text.USER) String user,
        long sessions,
        @StoredAs("submits") long submits,
        @StoredAs("edits") long edits,
        @StoredAs("mass-action") long massActions) {
    public static final Topic<Topic.None, AuditedUser> TOPIC =
            Topic.ofItems("audit", "its audit log", AuditedUser.class, Duration.ofSeconds(30));
}
