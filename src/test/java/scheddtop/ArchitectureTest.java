package scheddtop;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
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
        "sample,classad",
        "pool,cedar sample classad text",
        "recording,sample classad text",
        "stats,sample classad",
        "diagnosis,stats sample classad",
        "report,diagnosis stats sample classad text",
        "terminal,text",
        "ui,diagnosis stats sample classad terminal text",
        "feed,ui diagnosis stats sample pool recording text"
    })
    void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
        String[] forbidden = Stream.of(
                        "text classad cedar sample pool recording stats diagnosis report terminal ui feed cli"
                                .split(" "))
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
        slices().matching("scheddtop.(*)..").should().beFreeOfCycles().check(SOURCE);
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
                .resideInAnyPackage("scheddtop.stats..", "scheddtop.diagnosis..")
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
}
