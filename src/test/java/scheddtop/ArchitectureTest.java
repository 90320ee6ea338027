package scheddtop;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("scheddtop");

    @ParameterizedTest
    @CsvSource({
        "text,''",
        "classad,''",
        "cedar,classad",
        "sample,classad text",
        "condor,cedar classad text",
        "pool,condor cedar sample classad text",
        "doctor,waiting stats pool condor cedar sample classad text",
        "recording,sample classad text",
        "accounting,classad text",
        "matching,sample classad",
        "history,accounting classad",
        "stats,history accounting sample classad text",
        "reasons,matching stats history sample classad text",
        "diagnosis,reasons stats history accounting sample classad text",
        "ranking,diagnosis stats history accounting sample classad text",
        "period,diagnosis stats history accounting sample classad text",
        "anonymous,stats accounting sample classad",
        "report,ranking period diagnosis stats history accounting sample classad text",
        "terminal,text",
        "evidence,reasons diagnosis stats history accounting pool cedar sample classad text",
        "waiting,evidence reasons matching diagnosis stats history pool cedar sample classad",
        "host,evidence diagnosis stats accounting pool condor cedar sample classad",
        "logs,evidence diagnosis stats accounting pool condor cedar sample",
        "feed,logs waiting condor period evidence host diagnosis stats history accounting classad sample pool recording text",
        "ui,period report feed diagnosis stats history accounting sample classad terminal text"
    })
    void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
        String[] forbidden = SOURCE.stream()
                .map(type -> part(type.getPackageName()))
                .distinct()
                .filter(other ->
                        !other.equals(name) && !List.of(allowed.split(" ")).contains(other))
                .map(ArchitectureTest::packagesOf)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(packagesOf(name))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(SOURCE);
    }

    /** A package's own name, without that of the group that it stands in. */
    private static String part(String packageName) {
        return packageName.replaceFirst("scheddtop\\.((collect|store|measure|show)\\.)?", "")
                .split("\\.")[0];
    }

    private static String packagesOf(String part) {
        return SOURCE.stream()
                .map(type -> type.getPackageName())
                .filter(name -> part(name).equals(part))
                .map(name -> name.substring(0, name.indexOf("." + part)) + "." + part + "..")
                .findAny()
                .orElseThrow();
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("scheddtop.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @ParameterizedTest
    @CsvSource({
        "com.googlecode.lanterna..,scheddtop.show.terminal..",
        "picocli..,scheddtop.cli..",
        "java.net..,scheddtop.collect.cedar.."
    })
    void aLibraryHasOneUser(String library, String user) {
        noClasses()
                .that()
                .resideOutsideOfPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(SOURCE);
    }

    @Test
    void theAccountingHasNoClockAndNoFiles() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "scheddtop.measure.accounting..",
                        "scheddtop.measure.history..",
                        "scheddtop.measure.stats..",
                        "scheddtop.diagnosis..")
                .should()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .dependOnClassesThat()
                .resideInAPackage("java.nio.file..")
                .check(SOURCE);
    }

    @Test
    void viewsCannotReachTheFeed() {
        noClasses()
                .that()
                .resideInAPackage("scheddtop.show.ui.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("scheddtop.feed")
                .check(SOURCE);
    }
}
