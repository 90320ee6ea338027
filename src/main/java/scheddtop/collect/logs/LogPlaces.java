package scheddtop.collect.logs;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.SettingValue;

/** Finds the logs of a schedd on this machine: by its own settings or, while it cannot answer, by this machine's. */
final class LogPlaces {
    /** A name behind a shared port is the daemon's local name, to which a master's own schedd adds two numbers. */
    private static final Pattern SOCKET_NUMBERS = Pattern.compile("_\\d+_[0-9a-f]+$");

    private final CondorConfig config;

    LogPlaces(CondorConfig config) {
        this.config = config;
    }

    Optional<ScheddLogs.Places> of(Daemon daemon, Address address, Host host) {
        String socket =
                SOCKET_NUMBERS.matcher(address.sharedPortId()).replaceFirst("").toUpperCase(Locale.ROOT);
        boolean first = isAt("SCHEDD_ADDRESS_FILE", address::isSameDaemonAs);
        String name = socket.isEmpty() && first ? "SCHEDD" : socket;
        // An HTCondor-CE has a schedd of the same name as the batch system's, and only the port tells them apart.
        boolean configured = first
                || (!socket.isEmpty()
                        && isAt("MASTER_ADDRESS_FILE", master -> master.main().equals(address.main())));
        Optional<String> own = daemon.setting(CondorSetting.SCHEDD_LOG)
                .map(SettingValue::text)
                .or(() -> configured ? config.get(name + ".SCHEDD_LOG", name + "_LOG") : Optional.empty());
        Optional<String> masters = daemon.setting(CondorSetting.MASTER_LOG)
                .map(SettingValue::text)
                .or(() -> configured ? config.get("MASTER_LOG") : Optional.empty());
        Set<String> hosts = new HashSet<>(Set.of("127.0.0.1", "::1"));
        address.endpoints().forEach(endpoint -> hosts.add(endpoint.host()));
        return own.flatMap(path -> pathOf(path, host))
                .map(path -> new ScheddLogs.Places(path, masters.flatMap(other -> pathOf(other, host)), name, hosts));
    }

    private boolean isAt(String addressFile, Predicate<Address> test) {
        return config.addressIn(addressFile).filter(test).isPresent();
    }

    /** A log may also be SYSLOG. The files of a schedd in a container are reached through its process. */
    private static Optional<Path> pathOf(String setting, Host host) {
        if (!setting.matches("/[ -~]+")) {
            return Optional.empty();
        }
        return Optional.of(
                Path.of(host.usage().contained() ? "/proc/" + host.usage().pid() + "/root" + setting : setting));
    }
}
