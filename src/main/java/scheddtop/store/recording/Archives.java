package scheddtop.store.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import scheddtop.classad.file.AdSyntaxException;
import scheddtop.classad.file.AdText;
import scheddtop.sample.DaemonType;
import scheddtop.text.FileProblem;

/** Opens files as whatever they turn out to be. */
public final class Archives {
    private static final String STANDARD_INPUT = "-";
    /** More than twice a daemon history at its default rotation. */
    private static final int MAX_TEXT_BYTES = 48 << 20;

    private static final long MAX_UNZIPPED_BYTES = 1 << 30;

    private Archives() {}

    /** Opens recordings, or saved ads of the wanted type or else of whichever they have; "-" is standard input. */
    public static Archive open(List<String> files, InputStream standardInput, Optional<DaemonType> wanted)
            throws ArchiveException {
        if (files.size() == 1 && new File(files.get(0)).isDirectory()) {
            return new RecordingDirectory(Path.of(files.get(0))).open(0);
        }
        List<RecordingFile> recordings = new ArrayList<>();
        SavedAds ads = new SavedAds();
        for (String file : files) {
            String name = file.equals(STANDARD_INPUT) ? "standard input" : file;
            try {
                Bytes bytes =
                        file.equals(STANDARD_INPUT) ? Bytes.of(readSmall(standardInput, name)) : bytesOf(Path.of(file));
                bytes = unzipped(bytes, name);
                if (Frames.isRecording(bytes)) {
                    recordings.add(RecordingFile.open(name, bytes));
                } else {
                    AdText.read(text(name, bytes), ads::add);
                }
            } catch (IOException e) {
                throw new ArchiveException(name, FileProblem.of(e) + "; give saved ads or a recording");
            } catch (AdSyntaxException e) {
                throw new ArchiveException(name, String.valueOf(e.getMessage()));
            }
        }
        String name =
                new File(files.get(0)).getName() + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
        if (recordings.isEmpty()) {
            return ads.archive(name, wanted);
        }
        if (recordings.size() < files.size()) {
            throw new ArchiveException(
                    recordings.get(0).name(), "a recording cannot be opened together with saved ads");
        }
        return Recording.of(name, recordings);
    }

    public static boolean isRecording(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Frames.isRecording(Bytes.of(in.readNBytes(Frames.HEADER_BYTES)));
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** The bundled recording of a real pool. */
    public static Archive demo() throws ArchiveException {
        try (InputStream demo = requireNonNull(Archives.class.getResourceAsStream("demo.rec"))) {
            return Recording.of("demo", List.of(RecordingFile.open("demo", Bytes.of(demo.readAllBytes()))));
        } catch (IOException e) {
            throw new ArchiveException("demo", FileProblem.of(e));
        }
    }

    private static Bytes bytesOf(Path path) throws IOException, ArchiveException {
        if (Files.isRegularFile(path)) {
            return Bytes.of(path);
        }
        try (InputStream pipe = Files.newInputStream(path)) {
            return Bytes.of(readSmall(pipe, path.toString()));
        }
    }

    static Bytes unzipped(Bytes bytes, String name) throws IOException, ArchiveException {
        if (bytes.size() < 2
                || bytes.read(0, 2).order(ByteOrder.LITTLE_ENDIAN).getChar() != GZIPInputStream.GZIP_MAGIC) {
            return bytes;
        }
        checkSize(name, bytes.size());
        ByteBuffer zipped = bytes.read(0, (int) bytes.size());
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(zipped.array(), zipped.arrayOffset(), zipped.limit()))) {
            // A directory may hold many, which would not fit in memory together. The open file outlives its name.
            Path plain = Files.createTempFile("scheddtop", null);
            try (OutputStream out = Files.newOutputStream(plain)) {
                long size = 0;
                for (byte[] chunk = in.readNBytes(1 << 16); chunk.length > 0; chunk = in.readNBytes(1 << 16)) {
                    size += chunk.length;
                    if (size > MAX_UNZIPPED_BYTES) {
                        throw new ArchiveException(name, "it unpacks to more than 1 GiB; unpack it with gunzip");
                    }
                    out.write(chunk);
                }
                return Bytes.of(plain);
            } finally {
                Files.delete(plain);
            }
        } catch (ZipException | EOFException e) {
            throw new ArchiveException(name, "this gzip file is damaged or cut off; copy it again");
        }
    }

    private static byte[] readSmall(InputStream in, String name) throws IOException, ArchiveException {
        byte[] content = in.readNBytes(MAX_TEXT_BYTES + 1);
        checkSize(name, content.length);
        return content;
    }

    private static String text(String name, Bytes bytes) throws IOException, ArchiveException {
        checkSize(name, bytes.size());
        ByteBuffer content = bytes.read(0, (int) bytes.size());
        return new String(content.array(), content.arrayOffset(), content.limit(), UTF_8);
    }

    private static void checkSize(String name, long size) throws ArchiveException {
        if (size > MAX_TEXT_BYTES) {
            throw new ArchiveException(
                    name, "larger than " + (MAX_TEXT_BYTES >> 20) + " MiB; split it, or save only the daemons' ads");
        }
    }
}
