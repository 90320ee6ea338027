package scheddtop.support;

import java.util.LinkedHashMap;
import java.util.Map;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/** Ads as a test writes them. */
public final class Ads {
    private Ads() {}

    /** Takes attributes separated by semicolons, of which a later one replaces an earlier. */
    public static Ad of(String... parts) {
        Map<String, String> lines = new LinkedHashMap<>();
        for (String line : String.join(";", parts).split("\\s*;\\s*", -1)) {
            lines.put(line.split(" ", -1)[0], line);
        }
        AdBuilder ad = new AdBuilder();
        lines.values().forEach(ad::line);
        return ad.build();
    }
}
