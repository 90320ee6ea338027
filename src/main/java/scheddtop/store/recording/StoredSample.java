package scheddtop.store.recording;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import scheddtop.classad.Ad;

/**
 * A sample as a recording holds it: named groups of named ads. A reader passes over the kinds, groups and
 * attributes that it does not know, so all of these can be added without a new version.
 *
 * @param kind each has tables of its own, so that losing one kind's frame spoils no other's
 * @param stream tells apart the series within a kind, each of whose ads is stored as its changes from the last
 */
record StoredSample(String kind, String stream, Map<String, Map<String, Ad>> groups) {
    /** The group, and the ad in it, that hold a sample's plain fields. */
    static final String FIELDS = "";

    Map<String, Ad> group(String name) {
        return groups.getOrDefault(name, Map.of());
    }

    Ad single(String name) {
        return group(name).getOrDefault(FIELDS, Ad.EMPTY);
    }

    void write(PayloadWriter out) {
        out.string(stream).count(groups.size());
        groups.forEach((group, ads) -> {
            out.string(group).count(ads.size());
            ads.forEach((name, ad) -> out.string(name).ad(new Place(stream, group, name), ad));
        });
    }

    static StoredSample read(String kind, PayloadReader in) {
        String stream = in.string();
        Map<String, Map<String, Ad>> groups = new HashMap<>();
        for (int groupsLeft = in.length(); groupsLeft > 0; groupsLeft--) {
            String group = in.string();
            Map<String, Ad> ads = new LinkedHashMap<>();
            for (int left = in.length(); left > 0; left--) {
                String name = in.string();
                ads.put(name, in.ad(new Place(stream, group, name)));
            }
            groups.put(group, Collections.unmodifiableMap(ads));
        }
        return new StoredSample(kind, stream, groups);
    }

    /** The constant that is stored under a name, which is its {@code toString}. */
    static <T> T named(T[] constants, String name) {
        for (T constant : constants) {
            if (constant.toString().equalsIgnoreCase(name)) {
                return constant;
            }
        }
        throw new IllegalArgumentException("unknown name");
    }

    private record Place(String stream, String group, String name) {}
}
