package scheddtop.show.terminal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import scheddtop.text.SettingException;
import scheddtop.text.Toml;

/** The bundled themes, and the user's own in a directory. */
public record Themes(Path directory) {
    public static final String DEFAULT = "default";
    public static final String MONOCHROME = "monochrome";
    public static final List<String> BUNDLED =
            List.of(DEFAULT, "dark", "light", "high-contrast", "colour-blind", MONOCHROME);
    private static final String SUFFIX = ".toml";

    public List<String> names() {
        Stream<String> own = Arrays.stream(requireNonNullElse(directory.toFile().list(), new String[0]))
                .filter(file -> file.endsWith(SUFFIX))
                .map(file -> file.substring(0, file.length() - SUFFIX.length()))
                .sorted();
        return Stream.concat(BUNDLED.stream(), own).distinct().toList();
    }

    /** The theme of that name, a user's before a bundled one, or the theme in that file. */
    public Theme load(String nameOrFile) throws SettingException {
        File file = isFile(nameOrFile) ? new File(nameOrFile) : new File(directory.toFile(), nameOrFile + SUFFIX);
        if (isFile(nameOrFile) || file.isFile()) {
            return Theme.of(
                    nameOrFile, Toml.read(file.toPath()), bundled(DEFAULT).styles());
        }
        String name = nameOrFile.toLowerCase(Locale.ROOT).replace("color", "colour");
        if (!BUNDLED.contains(name)) {
            throw new SettingException("unknown theme '" + nameOrFile + "'; choose from " + String.join(", ", names())
                    + ", or give a file");
        }
        return bundled(name);
    }

    public static boolean isFile(String nameOrFile) {
        return nameOrFile.contains("/") || nameOrFile.endsWith(SUFFIX);
    }

    public static Theme bundled(String name) {
        try (InputStream in = requireNonNull(Themes.class.getResourceAsStream("themes/" + name + SUFFIX))) {
            return Theme.of(name, Toml.read(name + SUFFIX, in), Map.of());
        } catch (IOException | SettingException e) {
            throw new IllegalStateException("the bundled theme " + name + " is broken", e);
        }
    }
}
