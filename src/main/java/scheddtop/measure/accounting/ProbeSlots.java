package scheddtop.measure.accounting;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import scheddtop.classad.Ad;
import scheddtop.classad.Layout;

/**
 * Where one probe's figures are in an ad; -1 for a figure that the ad lacks.
 *
 * @param seconds the slot of its total time
 * @param calls the slot of its count
 * @param longest the slot of its longest call
 */
record ProbeSlots(Probe probe, int seconds, int calls, int longest) {
    private static final String RUNTIME = "Runtime";
    private static final Map<Layout, List<ProbeSlots>> BY_LAYOUT = new WeakHashMap<>();

    /** The probes of an ad, worked out once for all the ads that share its layout. */
    static synchronized List<ProbeSlots> of(Ad ad) {
        return BY_LAYOUT.computeIfAbsent(ad.layout(), ProbeSlots::find);
    }

    /** The probe whose total time an attribute holds, or an empty string. Recent windows are not lifetime totals. */
    static String timedBy(String attribute) {
        boolean timed =
                attribute.regionMatches(true, attribute.length() - RUNTIME.length(), RUNTIME, 0, RUNTIME.length());
        return timed && !attribute.regionMatches(true, 0, "Recent", 0, 6)
                ? attribute.substring(0, attribute.length() - RUNTIME.length())
                : "";
    }

    private static List<ProbeSlots> find(Layout layout) {
        List<ProbeSlots> found = new ArrayList<>();
        for (int slot = 0; slot < layout.size(); slot++) {
            String attribute = layout.name(slot);
            boolean secondsOnly = attribute.regionMatches(true, 0, "DIAG_", 0, 5);
            String name = secondsOnly ? attribute : timedBy(attribute);
            Probe probe = name.isEmpty() || !layout.kind(slot).isNumber()
                    ? null
                    : Probe.named(name).orElse(null);
            if (probe != null) {
                found.add(new ProbeSlots(
                        probe,
                        slot,
                        secondsOnly ? -1 : layout.slot(name),
                        secondsOnly ? -1 : layout.slot(attribute + "Max")));
            }
        }
        return List.copyOf(found);
    }
}
