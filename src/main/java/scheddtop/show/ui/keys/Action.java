package scheddtop.show.ui.keys;

import java.util.List;
import java.util.Locale;

/** Everything that a key can do. Dispatch, the footer, the help and the settings all read this one table. */
public enum Action {
    HELP("help", "Show the keys and what each column means", "? F1"),
    QUIT("quit", "Quit", "q Ctrl-C F10"),
    OVERVIEW("overview", "All access points", "1"),
    HOT_SPOTS("hot spots", "Where the busy time goes", "2"),
    TRENDS("trends", "Charts over time", "3"),
    COMPARE("compare", "Access points side by side", "4"),
    POOL("pool", "The collector's side: claims, fill and free slots", "5"),
    FINDINGS("findings", "Problems, present and past", "6"),
    AD("ad", "The raw ad", "7"),
    USERS("users", "People: their jobs, runs and share of the time", "8"),
    WHY("why", "Who or what is behind the selected trouble, and the command that ends it", "y"),
    COPY("copy", "In an answer, copy its first command; again for the next", "C"),
    HEAT_MAP("heat map", "In the overview, show all access points against time, or the table again", "v"),
    UP("up", "Previous row", "Up k"),
    DOWN("down", "Next row", "Down j"),
    PAGE_UP("page up", "Previous page", "PgUp"),
    PAGE_DOWN("page down", "Next page", "PgDn"),
    FIRST("first", "First row", "Home"),
    LAST("last", "Last row", "End"),
    OPEN("open", "Open the row: its hot spots, its branch, or its moment in the trends", "Enter"),
    BACK("back", "Clear the filter, the zoom or the time cursor, or else go back a view", "Esc"),
    NEXT_PANE("pane", "Next pane", "Tab"),
    PREVIOUS_PANE("pane", "Previous pane", "Shift-Tab"),
    ZOOM("zoom", "Give the pane the whole screen", "z"),
    SORT_PREVIOUS("sort", "Sort by the previous column", "<"),
    SORT_NEXT("sort", "Sort by the next column, hidden ones included", ">"),
    REVERSE("reverse", "Reverse the order", "I"),
    FILTER("filter", "Filter the rows as you type", "/"),
    PREVIOUS_DAEMON("AP", "Previous access point", "["),
    NEXT_DAEMON("AP", "Next access point, and then all together", "]"),
    MARK("mark", "Mark the access point for comparing", "m"),
    MARK_MOMENT("before", "Mark this moment; again at another, to see what changed between them", "b"),
    EARLIER("time", "Move the time cursor back; tables and hot spots follow it", "Left h"),
    LATER("time", "Move the time cursor forward", "Right l"),
    MUCH_EARLIER("time", "Move the time cursor back ten steps", "H"),
    MUCH_LATER("time", "Move the time cursor forward ten steps", "L"),
    SPAN_SHORTER("span", "Zoom the charts in, down to a minute", "i"),
    SPAN_LONGER("span", "Zoom the charts out, up to 24 hours", "o"),
    JUMP("jump", "Go to a time, such as 14:02 or -20m", "t"),
    NEXT_FINDING("finding", "Go to the next finding", "n"),
    PREVIOUS_FINDING("finding", "Go to the previous finding", "N"),
    GROUP("group", "Hot spots by activity, by user, or as the flat probe table", "g"),
    WINDOW("window", "Hot spots of 20 s, 1, 5 or 15 minutes, the lifetime or the last interval", "w"),
    IDLE_ROWS("idle rows", "Show or hide the hot spots that took no time", "a"),
    PIN_COLUMN("pin column", "Pin or unpin the attribute as a column of the overview", "p"),
    PIN_CHART("pin chart", "Pin or unpin the attribute as a chart in the trends", "c"),
    PAUSE("pause", "Pause the display while polling goes on; in a replay, play or pause", "Space"),
    MORE("more", "Lengthen the interval; in a replay, play faster", "+ ="),
    LESS("less", "Shorten the interval; in a replay, play slower", "-"),
    STEP_BACK("step", "In a replay, one sample back", ","),
    STEP("step", "In a replay, one sample forward", "."),
    SAVE("save", "Save the recent past as a recording", "S"),
    THEME("theme", "Next theme", "T"),
    MOUSE("mouse", "Turn the mouse on or off", "M"),
    REDRAW("redraw", "Redraw the screen", "Ctrl-L"),
    SUSPEND("suspend", "Suspend; fg brings it back", "Ctrl-Z");

    private final String label;
    private final String description;
    private final String keys;

    Action(String label, String description, String keys) {
        this.label = label;
        this.description = description;
        this.keys = keys;
    }

    /** A word for the footer. Neighbours with the same one share it there. */
    public String label() {
        return label;
    }

    public String description() {
        return description;
    }

    /** The label with a capital, as on a tab. */
    public String title() {
        return Character.toUpperCase(label.charAt(0)) + label.substring(1);
    }

    /** The name in the settings file. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public List<String> defaultKeys() {
        return List.of(keys.split(" "));
    }
}
