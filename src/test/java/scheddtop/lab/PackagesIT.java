package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.support.Kdc;
import scheddtop.support.Lab;
import scheddtop.support.Needs;
import scheddtop.support.Run;

/** The tarball, the .deb and the RPM, built with a runtime for EL8 and tried under a directory that stands for /. */
class PackagesIT {
    private static final Path EL8 = Path.of(System.getenv().getOrDefault("SCHEDDTOP_EL8", "/var/tmp/scheddtop-el8"));

    @TempDir
    static Path built;

    @TempDir
    Path root;

    private String sh(String script) {
        Run run = Run.process(
                Map.of(
                        "built",
                        built.toString(),
                        "root",
                        root.toString(),
                        "el8",
                        EL8.toString(),
                        "XDG_CONFIG_HOME",
                        "/nonexistent"),
                "bash",
                "-euc",
                script);
        assertThat(run.exit()).as(run.out()).isZero();
        return run.out();
    }

    @BeforeAll
    static void build() {
        Needs.that(
                Files.isDirectory(EL8) && "root".equals(System.getProperty("user.name")),
                "To run those of the packages, as root: micromamba create -p " + EL8
                        + " -c conda-forge openjdk=17 sysroot_linux-64=2.28");
        Needs.program("rpmbuild", "rpm");
        for (String version : List.of("1.0.0", "1.0.1")) {
            assertThat(Run.process(
                            Map.of(),
                            "src/tools/package",
                            version,
                            EL8.resolve("lib/jvm").toString(),
                            built.toString()))
                    .isEqualTo(new Run(0, "", ""));
        }
    }

    @Test
    void theRuntimeAsksForNoSymbolThatEl8Lacks() {
        String versions = sh(
                "tar -C $root -xf $built/*1.0.0*.tar.gz; find $root/*/runtime -name '*.so' -o -name java | xargs objdump -T");
        Map.of("GLIBC_2\\.", 28, "GLIBCXX_3\\.4\\.", 25, "CXXABI_1\\.3\\.", 11)
                .forEach((prefix, newest) -> assertThat(Pattern.compile(prefix + "(\\d+)")
                                .matcher(versions)
                                .results()
                                .map(found -> Integer.parseInt(found.group(1)))
                                .filter(minor -> minor > newest))
                        .as(prefix)
                        .isEmpty());
        assertThat(versions).contains("GLIBC_2.14");
        assertThat(sh("dpkg-deb -f $built/*1.0.0*.deb Depends"))
                .matches("libc6 \\(>= 2\\.1\\d\\).*libstdc\\+\\+6.*zlib1g\n");
        assertThat(sh("rpm -qp --requires $built/*1.0.0*.rpm"))
                .contains("libc.so.6(GLIBC_2.14)", "libz.so.1")
                .doesNotContain("libjvm", "libjli");
    }

    @Test
    void itWatchesAPoolOnTheCLibraryOfEl8() throws IOException {
        try (Lab lab = Lab.up(25, 1, "fs")) {
            String report = sh("""
                    tar -C $root -xf $built/*1.0.0*.tar.gz; cd $root/scheddtop-*
                    glibc=$el8/x86_64-conda-linux-gnu/sysroot/lib64
                    patchelf --set-interpreter $glibc/ld-linux-x86-64.so.2 runtime/bin/java
                    patchelf --force-rpath --set-rpath "$PWD/runtime/lib:$glibc:$el8/lib" runtime/bin/java
                    bin/scheddtop -d 1 --format json -p %s &
                    until grep -q libnio /proc/$!/maps; do sleep 0.1; done
                    grep -o '/libc[-.].*' /proc/$!/maps | sort -u
                    wait $!
                    """.formatted(lab.collector()));
            assertThat(report).startsWith("/libc-2.28.so\n{").contains("\"state\":\"ok\"", "\"source\":\"direct\"");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dpkg --root=$root --log=/dev/null --force-depends --force-script-chrootless | -i | deb | --purge
            rpm --root=$root --nodeps --noscripts                                       | -U | rpm | -e
            """)
    void noInstallUpgradeOrRemovalTouchesARecording(String tool, String install, String suffix, String remove) {
        sh(
                "mkdir -p $root/{etc,var/lib/{scheddtop,dpkg/{info,updates}}}; touch $root/var/lib/dpkg/status; echo kept >$root/var/lib/scheddtop/scheddtop-20260317T000000Z.rec");
        for (String version : List.of("1.0.0", "1.0.1")) {
            sh(tool + " " + install + " $built/*" + version + "*." + suffix);
            assertThat(sh("PATH=/usr/bin JAVA_HOME=/nonexistent $root/usr/bin/scheddtop --demo --once"))
                    .contains("access points");
        }
        assertThat(sh("find $root/etc -name '*.service'"))
                .as("the recorder is off")
                .isEmpty();
        sh(tool + " " + remove + " scheddtop");
        assertThat(root.resolve("usr/lib/scheddtop")).doesNotExist();
        assertThat(root.resolve("var/lib/scheddtop/scheddtop-20260317T000000Z.rec"))
                .hasContent("kept");
    }

    @Test
    void systemdAcceptsTheUnit() {
        Needs.program("systemd-analyze", "systemd");
        assertThat(
                        sh(
                                "sed \"s|/usr/bin/scheddtop|$PWD/target/scheddtop|\" src/main/packaging/scheddtop-record.service >$root/scheddtop-record.service; systemd-analyze verify $root/*.service 2>&1"))
                .doesNotContain("scheddtop-record");
    }

    @Test
    void thePackagesDeclareAndHoldTheLicencesOfWhatTheyBundle() {
        assertThat(sh("rpm -qp --qf '%{LICENSE}' $built/*1.0.0*.rpm"))
                .contains("Apache-2.0", "LGPL-3.0", "Classpath-exception");
        assertThat(sh("dpkg-deb -c $built/*1.0.0*.deb"))
                .contains(
                        "scheddtop/copyright",
                        "licenses/LGPL-3.0.txt",
                        "licenses/NOTICE",
                        "runtime/legal/java.base/LICENSE");
    }

    @Test
    void theRuntimeSpeaksKerberos() throws IOException {
        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxr-xr-x"));
        sh("tar -C $root --strip-components=1 -xf $built/*1.0.0*.tar.gz");
        try (Kdc kdc = new Kdc(root);
                Lab lab = Lab.up(25, 1, "stock", kdc.configuration())) {
            kdc.kinit("DIR", "1h");

            assertThat(Run.process(
                                    kdc.environment("DIR"),
                                    root.resolve("bin/scheddtop").toString(),
                                    "doctor",
                                    "--transport",
                                    "native",
                                    "-p",
                                    lab.collector())
                            .out())
                    .contains("authenticated by KERBEROS as alice@");
        }
    }
}
