package scheddtop.sample.topic;

/** One of a schedd's settings, with where it is set. The value is empty if it is not. */
public record ConfigValue(
        @StoredAs(StoredAs.ITEM_NAME) @Holds(Holds.Text.SETTING)
        String name,

        @Holds(Holds.Text.VALUE) String value,
        @Holds(Holds.Text.PLACE) String origin) {
    public static final Topic<Topic.None, ConfigValue> TOPIC =
            Topic.ofItems("config", "its settings", ConfigValue.class, Topic.STANDING);
}
