package scheddtop.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** An MIT Kerberos realm on loopback, with a key for this machine's daemons and one for the user alice. */
public final class Kdc implements AutoCloseable {
    private final Path directory;
    private final Process server;

    /** Takes a directory that the daemons can read. */
    public Kdc(Path directory) throws IOException {
        Needs.program("krb5kdc", "krb5-kdc");
        Needs.program("kadmin.local", "krb5-admin-server");
        Needs.program("kinit", "krb5-user");
        this.directory = directory;
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(directory.resolve("krb5.conf"), """
                [libdefaults]
                default_realm = LAB.TEST
                dns_lookup_kdc = false
                dns_lookup_realm = false
                dns_canonicalize_hostname = false
                qualify_shortname = ""
                udp_preference_limit = 1
                [realms]
                LAB.TEST = {
                  kdc = 127.0.0.1:%1$d
                  kdc_listen = 127.0.0.1:%1$d
                  kdc_tcp_listen = 127.0.0.1:%1$d
                  database_name = %2$s/principals
                  key_stash_file = %2$s/stash
                }
                """.formatted(port, directory));
        run("""
            kdb5_util create -s -P "$RANDOM$RANDOM"
            for key in host/localhost:daemon alice:alice; do
              kadmin.local addprinc -randkey "${key%:*}"
              kadmin.local ktadd -k "$0/${key#*:}.keytab" "${key%:*}"
            done
            chmod 644 "$0/daemon.keytab"
            mkdir "$0/caches"
            """, "");
        ProcessBuilder builder = new ProcessBuilder("krb5kdc", "-n")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(environment(""));
        this.server = builder.start();
    }

    /** The lines that make a lab's first schedd let nobody read without a ticket. */
    public String[] configuration() {
        return new String[] {
            "SCHEDD.SEC_READ_AUTHENTICATION = REQUIRED",
            "SCHEDD.SEC_READ_AUTHENTICATION_METHODS = KERBEROS",
            "KERBEROS_SERVER_KEYTAB = " + directory.resolve("daemon.keytab"),
            "SCHEDD_ENVIRONMENT = \"KRB5_CONFIG=" + directory.resolve("krb5.conf") + " KRB5RCACHETYPE=none\""
        };
    }

    /** The environment of a user whose cache is of a kind, FILE or DIR. */
    public Map<String, String> environment(String kind) {
        String profile = directory.resolve("krb5.conf").toString();
        return Map.of(
                "KRB5_CONFIG",
                profile,
                "KRB5_KDC_PROFILE",
                profile,
                "XDG_CONFIG_HOME",
                "/nonexistent",
                "KRB5CCNAME",
                kind.equals("DIR") ? "DIR:" + directory.resolve("caches") : "FILE:" + directory.resolve("cache"));
    }

    public void kinit(String kind, String lifetime) {
        Eventually.check(() -> run("kinit -l " + lifetime + " -kt $0/alice.keytab alice", kind));
    }

    private void run(String script, String kind) {
        Run run = Run.process(environment(kind), "bash", "-ec", script, directory.toString());
        assertThat(run.exit()).as(run.out()).isZero();
    }

    @Override
    public void close() {
        server.destroy();
    }
}
