package scheddtop.collect.condor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.ClientCertificates;
import scheddtop.collect.cedar.ClientSecurity;
import scheddtop.collect.cedar.ClientSecurity.Level;
import scheddtop.collect.cedar.Routing;
import scheddtop.collect.cedar.TrustRoots;
import scheddtop.text.FileProblem;

/**
 * HTCondor's configuration as a tool sees it. The files have macros, includes and conditionals, so they are read by
 * asking {@code condor_config_val}, once. Where that is not installed, {@code _CONDOR_*} variables are all there is.
 */
public final class CondorConfig {
    private static final String VARIABLE_PREFIX = "_CONDOR_";
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final long MAX_DUMP_BYTES = 16 << 20;

    private final Map<String, String> values = new HashMap<>();
    private final Tools tools;
    private String origin = "condor_config_val is not installed, so only _CONDOR_* variables apply";

    private CondorConfig(Tools tools) {
        this.tools = tools;
    }

    public static CondorConfig load(Map<String, String> environment) throws PoolException {
        CondorConfig config = new CondorConfig(new Tools(environment));
        environment.forEach((name, value) -> {
            if (name.regionMatches(true, 0, VARIABLE_PREFIX, 0, VARIABLE_PREFIX.length())) {
                config.put(name.substring(VARIABLE_PREFIX.length()), value);
            }
        });
        Optional<Path> program = config.tools.find("condor_config_val");
        if (program.isPresent()) {
            config.dump(program.get());
        }
        return config;
    }

    private void dump(Path program) throws PoolException {
        String failure;
        try {
            Tools.Outcome outcome = tools.run(program, List.of("-dump", "-expand"), TIMEOUT, MAX_DUMP_BYTES, line -> {
                int equals = line.indexOf(" = ");
                if (equals > 0 && !line.startsWith("#")) {
                    put(line.substring(0, equals), line.substring(equals + 3));
                }
            });
            boolean unconfigured = outcome.errors().startsWith("Neither the environment variable");
            if (outcome.status() == 0 || unconfigured) {
                origin = unconfigured
                        ? "HTCondor has no configuration file here, so only _CONDOR_* variables apply"
                        : "read with " + program;
                return;
            }
            failure = outcome.timedOut()
                    ? "it did not finish"
                    : outcome.errors().lines().limit(2).collect(joining(" "));
        } catch (IOException e) {
            failure = FileProblem.of(e);
        }
        // Going on without it could mean less security than it requires.
        throw new PoolException(
                "condor_config_val cannot read HTCondor's configuration (" + failure + ")",
                "fix that, or set CONDOR_CONFIG=ONLY_ENV");
    }

    private void put(String name, String value) {
        values.put(name.strip().toUpperCase(Locale.ROOT), value.strip());
    }

    /** The first of these settings that has a value. */
    public Optional<String> get(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Stream.of("TOOL." + name, name))
                .flatMap(name -> Stream.ofNullable(values.get(name)))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    /** Where the configuration came from, in words. */
    public String origin() {
        return origin;
    }

    public Tools tools() {
        return tools;
    }

    /** The address on the first line of the file that a setting names. */
    public Optional<Address> addressIn(String setting) {
        return get(setting).flatMap(file -> {
            try (BufferedReader lines = Files.newBufferedReader(Path.of(file), ISO_8859_1)) {
                return Optional.ofNullable(lines.readLine()).flatMap(Address::parse);
            } catch (IOException absent) {
                return Optional.empty();
            }
        });
    }

    ClientSecurity security() throws PoolException {
        Path personal = Path.of(tools.environment().getOrDefault("HOME", System.getProperty("user.home")), ".condor");
        boolean root = "root".equals(System.getProperty("user.name"));
        Path tokens = get("SEC_TOKEN_DIRECTORY")
                .or(() -> root
                        ? get("SEC_TOKEN_SYSTEM_DIRECTORY").or(() -> Optional.of("/etc/condor/tokens.d"))
                        : Optional.empty())
                .map(Path::of)
                .orElse(personal.resolve("tokens.d"));
        Path knownHosts = get("SEC_KNOWN_HOSTS")
                .or(() -> root ? get("SEC_SYSTEM_KNOWN_HOSTS") : Optional.empty())
                .map(Path::of)
                .orElse(personal.resolve("known_hosts"));
        List<Path> authorities = paths("AUTH_SSL_CLIENT_CAFILE", "AUTH_SSL_CLIENT_CADIR");
        boolean systemRoots = !isFalse("AUTH_SSL_CLIENT_USE_DEFAULT_CAS");
        return new ClientSecurity(
                level("AUTHENTICATION"),
                level("ENCRYPTION"),
                level("INTEGRITY"),
                items(clientSetting("AUTHENTICATION_METHODS").orElse("FS,IDTOKENS,KERBEROS,SSL,ANONYMOUS")),
                tokens,
                Path.of(get("FS_LOCAL_DIR").orElse("/tmp")),
                new TrustRoots(
                        authorities,
                        systemRoots,
                        knownHosts,
                        get("DEFAULT_DOMAIN_NAME").orElse("")),
                new ClientCertificates(paths("AUTH_SSL_CLIENT_CERTFILE"), paths("AUTH_SSL_CLIENT_KEYFILE")),
                get("KERBEROS_SERVER_SERVICE").orElse("host"));
    }

    private List<Path> paths(String... settings) {
        return Stream.of(settings)
                .flatMap(setting -> get(setting).stream())
                .flatMap(paths -> Arrays.stream(paths.split("\\s*,\\s*")))
                .map(Path::of)
                .toList();
    }

    Routing routing() {
        return new Routing(
                !isFalse("ENABLE_IPV4"), !isFalse("ENABLE_IPV6"), !isFalse("PREFER_OUTBOUND_IPV4", "PREFER_IPV4"));
    }

    /** The port of a collector that is named without one. */
    public int collectorPort() {
        return get("COLLECTOR_PORT")
                .filter(port -> port.matches("\\d{1,5}"))
                .map(Integer::parseInt)
                .orElse(Address.DEFAULT_PORT);
    }

    private boolean isFalse(String... names) {
        return get(names).filter(value -> value.matches("(?i)f(alse)?|no?|0")).isPresent();
    }

    public static List<String> items(String list) {
        return Arrays.stream(list.split("[,\\s]+"))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private Optional<String> clientSetting(String feature) {
        return get("SEC_CLIENT_" + feature, "SEC_DEFAULT_" + feature);
    }

    /** HTCondor reads only the first letter, and takes booleans too. */
    private Level level(String feature) throws PoolException {
        String value = clientSetting(feature).orElse("OPTIONAL");
        return switch (Character.toUpperCase(value.charAt(0))) {
            case 'R', 'Y', 'T' -> Level.REQUIRED;
            case 'P' -> Level.PREFERRED;
            case 'O' -> Level.OPTIONAL;
            case 'N', 'F' -> Level.NEVER;
            default ->
                throw new PoolException(
                        "SEC_CLIENT_" + feature + " is '" + value + "'",
                        "set it to REQUIRED, PREFERRED, OPTIONAL or NEVER");
        };
    }
}
