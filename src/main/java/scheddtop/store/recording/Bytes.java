package scheddtop.store.recording;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes that can be read at any position, from any thread. */
interface Bytes {
    long size();

    /** Up to so many bytes; fewer at the end. */
    ByteBuffer read(long position, int length) throws IOException;

    static Bytes of(byte[] content) {
        return new InMemory(content);
    }

    /** A file as long as it is now. It stays open, so that a recorder may rotate it meanwhile. */
    static Bytes of(Path file) throws IOException {
        if (!Files.isReadable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        RandomAccessFile open = new RandomAccessFile(file.toFile(), "r");
        return new OnDisk(open, open.length());
    }

    record InMemory(byte[] content) implements Bytes {
        @Override
        public long size() {
            return content.length;
        }

        @Override
        public ByteBuffer read(long position, int length) {
            return ByteBuffer.wrap(content, (int) position, (int) Math.min(length, size() - position))
                    .slice();
        }
    }

    record OnDisk(RandomAccessFile file, long size) implements Bytes {
        @Override
        public synchronized ByteBuffer read(long position, int length) throws IOException {
            byte[] content = new byte[(int) Math.min(length, size - position)];
            file.seek(position);
            file.readFully(content);
            return ByteBuffer.wrap(content);
        }
    }
}
