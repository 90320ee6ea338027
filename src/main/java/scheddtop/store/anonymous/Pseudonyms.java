package scheddtop.store.anonymous;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import scheddtop.measure.accounting.Identity;

/** Gives each name a stand-in, numbered in order of appearance, so that nothing of the name can be worked out from it. */
final class Pseudonyms {
    private final Map<String, Map<String, String>> byKind = new HashMap<>();

    /** Empty text stays empty, since it means that there is none. */
    String of(String kind, String original) {
        Map<String, String> known = byKind.computeIfAbsent(kind, any -> new HashMap<>());
        return original.isEmpty()
                ? ""
                : known.computeIfAbsent(original.toLowerCase(Locale.ROOT), any -> kind + (known.size() + 1));
    }

    String daemon(String name) {
        return of("daemon", name);
    }

    String domain(String name) {
        return of("domain", name);
    }

    String path(String path) {
        return path.isEmpty() ? "" : "/" + of("path", path);
    }

    /** The parts of {@code group.user} are replaced one by one, so that the user can still be recognized. */
    String user(String name) {
        if (!Identity.isPerson(name)) {
            return Identity.withoutSite(name);
        }
        String account = Identity.account(name);
        return Arrays.stream(account.split("\\.", -1))
                        .map(part -> of("person", part))
                        .collect(joining("."))
                + (account.equals(name) ? "" : "@" + domain(name.substring(account.length() + 1)));
    }
}
