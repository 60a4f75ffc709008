package org.zesd.l0;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StructCopyTest {
  private static final Struct ANY = Struct.plain("any", 8);

  @Test
  void textWithoutATerminatorEndsWithItsMember() {
    assertThat(new StructCopy("abcdefgh".getBytes(UTF_8)).text(ANY.member("", 2, 3)))
        .hasValue("cde");
  }

  @Test
  void theWordUnknownIsNoText() {
    assertThat(new StructCopy("Unknown\0".getBytes(UTF_8)).text(ANY.member("", 0, 8))).isEmpty();
  }

  @Test
  void minusOneIsNoSizeButAFullCounter() {
    StructCopy allOnes = new StructCopy(new byte[] {-1, -1, -1, -1, -1, -1, -1, -1});
    assertThat(allOnes.positive(ANY.member("", 0, 4))).isEmpty();
    assertThat(allOnes.unsigned(ANY.member("", 0, 4))).isEqualTo(0xffffffffL);
    assertThat(allOnes.unsigned(ANY.member("", 0, 8))).isEqualTo(0x1p64);
  }
}
