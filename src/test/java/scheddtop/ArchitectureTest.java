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
        "doctor,pool condor cedar sample classad text",
        "recording,sample classad text",
        "accounting,classad text",
        "history,accounting classad",
        "stats,history accounting sample classad text",
        "diagnosis,stats history accounting sample classad text",
        "period,diagnosis stats history accounting sample text",
        "anonymous,stats accounting sample classad",
        "report,period diagnosis stats history accounting sample classad text",
        "terminal,text",
        "evidence,diagnosis stats history accounting pool cedar sample classad text",
        "host,evidence diagnosis stats accounting pool condor cedar sample classad",
        "feed,period evidence host diagnosis stats history accounting classad sample pool recording text",
        "ui,period report feed diagnosis stats history accounting sample classad terminal text"
    })
    void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
        String[] forbidden = SOURCE.stream()
                .map(type -> type.getPackageName().split("\\.")[1])
                .distinct()
                .filter(other ->
                        !other.equals(name) && !List.of(allowed.split(" ")).contains(other))
                .map(other -> "scheddtop." + other + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("scheddtop." + name + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(SOURCE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("scheddtop.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @ParameterizedTest
    @CsvSource({
        "com.googlecode.lanterna..,scheddtop.terminal..",
        "picocli..,scheddtop.cli..",
        "java.net..,scheddtop.cedar.."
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
                        "scheddtop.accounting..", "scheddtop.history..", "scheddtop.stats..", "scheddtop.diagnosis..")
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
                .resideInAPackage("scheddtop.ui.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("scheddtop.feed")
                .check(SOURCE);
    }
}
