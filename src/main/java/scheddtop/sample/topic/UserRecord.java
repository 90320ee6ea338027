package scheddtop.sample.topic;

import scheddtop.classad.Ad;

/** What a schedd keeps on one user, cut to the attributes that were asked for. */
public record UserRecord(
        @StoredAs(StoredAs.ITEM_NAME) @Holds(Holds.Text.USER)
        String name,

        Ad ad) {
    public static final Topic<Topic.None, UserRecord> TOPIC =
            Topic.ofItems("users", "its user records", UserRecord.class, Topic.WHILE_ASKED);
}
