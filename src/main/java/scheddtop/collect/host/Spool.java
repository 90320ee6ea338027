package scheddtop.collect.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.sample.topic.SpoolUse;

/** Sums a spool's files by cluster, for as long as a scan may take. Only sizes and the numbers in names are kept. */
final class Spool extends SimpleFileVisitor<Path> {
    private static final Pattern OF_A_CLUSTER = Pattern.compile("(?:^|/)cluster(\\d{1,9})\\.(?:proc|ickpt)");
    private static final long LONGEST_NANOS = TimeUnit.MILLISECONDS.toNanos(400);
    private static final int KEPT = 10;

    private final Path spool;
    private final long began = System.nanoTime();
    private final Map<Long, Double> bytes = new HashMap<>();
    private final Map<Long, Path> examples = new HashMap<>();

    private Spool(Path spool) {
        this.spool = spool;
    }

    static List<SpoolUse> largest(Path spool) throws IOException {
        // The dot follows the spool itself, if that is a link, and no link below it.
        Spool sums = new Spool(spool.resolve("."));
        Files.walkFileTree(sums.spool, sums);
        List<SpoolUse> uses = new ArrayList<>();
        for (Map.Entry<Long, Double> cluster : sums.bytes.entrySet().stream()
                .sorted(Map.Entry.<Long, Double>comparingByValue().reversed())
                .limit(KEPT)
                .toList()) {
            String owner = Files.getOwner(
                            requireNonNull(sums.examples.get(cluster.getKey())), LinkOption.NOFOLLOW_LINKS)
                    .getName();
            uses.add(new SpoolUse(
                    cluster.getKey(), owner.equals(Files.getOwner(spool).getName()) ? "" : owner, cluster.getValue()));
        }
        return uses;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        Matcher cluster = OF_A_CLUSTER.matcher(spool.relativize(file).toString());
        if (cluster.find()) {
            bytes.merge(Long.parseLong(cluster.group(1)), (double) attributes.size(), Double::sum);
            examples.put(Long.parseLong(cluster.group(1)), file);
        }
        return System.nanoTime() - began < LONGEST_NANOS ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
        return FileVisitResult.CONTINUE;
    }
}
