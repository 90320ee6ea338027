package scheddtop.collect.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.AEADBadTagException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cryptography against known answers. */
class VectorsTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final byte[] COUNTING =
            HEX.parseHex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");

    @Test
    void packetsAreSealedAndOpened() throws GeneralSecurityException {
        byte[] key = Crypto.sessionKey(COUNTING);
        byte[] sent = MessageDigest.getInstance("SHA-256").digest(HEX.parseHex("01000000080000000000000001"));
        byte[] received = MessageDigest.getInstance("SHA-256").digest(HEX.parseHex("01000000080000000000000002"));
        PacketCipher ours =
                new PacketCipher(new SessionKey(key), sent, received, HEX.parseHex("ffffffff000102030405060708090a0b"));
        byte[] first = ours.seal(HEX.parseHex("0000000000000003686900"));

        assertThat(HEX.formatHex(key)).isEqualTo("7eee2b53b21d8ff7a44536f836471d12cf7b42b1c8a61902aabe690504027afb");
        assertThat(HEX.formatHex(first))
                .isEqualTo(
                        "010000002bffffffff000102030405060708090a0ba7d3c43b461cc0d81c745d5ee37e19e204125d728a282e9799d81e");
        assertThat(HEX.formatHex(ours.seal(new byte[8])))
                .isEqualTo("0100000018cb37cec091a20ec5cec184a78d293c1a1033240fc2b536c7");

        byte[] header = Arrays.copyOf(first, 5);
        byte[] body = Arrays.copyOfRange(first, 5, first.length);
        assertThat(new PacketCipher(new SessionKey(key), received, sent, new byte[16])
                        .open(header, body, body.length, new byte[64], 0))
                .isEqualTo(11);
        body[20] ^= 1;
        assertThatThrownBy(() -> new PacketCipher(new SessionKey(key), received, sent, new byte[16])
                        .open(header, body, body.length, new byte[64], 0))
                .isInstanceOf(AEADBadTagException.class);
    }

    @Test
    void aTokenIsProved() throws GeneralSecurityException {
        Token token = new Token("h.p", COUNTING, Map.of("sub", "a@b"));
        assertThat(HEX.formatHex(new TokenAuthenticator(token).answer(new byte[256])))
                .isEqualTo("e84479d61f5b808605815876d6d28d0765696ba2");
        assertThat(token).hasToString("token for a@b");
    }

    @ParameterizedTest
    @CsvSource({
        "/tmp/FS_XXXdPT6Jy,true",
        "/tmp/FS_127.0.0.1_9618_XXXgwN81U_,true",
        "/tmp/FS_127.0.0.1_1_XXXgwN81U,false",
        "/tmp/FS_a/../b,false",
        "/var/FS_XXXdPT6Jy,false",
        "/tmp/other,false",
        "'',false"
    })
    void aDirectoryIsMadeOnlyWhereAgreed(String path, boolean accepted) {
        assertThat(new FsAuthenticator(Path.of("/tmp"), "")
                        .acceptedName(path, new InetSocketAddress(InetAddress.getLoopbackAddress(), 9618))
                        .isPresent())
                .isEqualTo(accepted);
    }
}
