package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Intel's real driver over an emulated kernel, whose files a test can change. */
record Rig(Path tree) {
  private static final String RIG = Bench.CHECKOUT.resolve("daemon/src/test/rig/rig").toString();

  static Rig with(Path folder, String... cards) {
    Bench.assumeAvailable(Run.of(RIG, "check-available").finish());
    Path tree = folder.resolve("tree");
    Run.of(RIG, "tree", tree.toString()).args(cards).output();
    return new Rig(tree);
  }

  List<String> wrapper() {
    return List.of(RIG, "exec", tree.toString());
  }

  Path renderNode(int card) {
    return tree.resolve("dev/dri/renderD" + (128 + card));
  }

  Path energyFile(int card) {
    return tree.resolve(
        "sys/class/drm/card%1$d/device/hwmon/hwmon%1$d/energy1_input".formatted(card));
  }

  /** The driver keeps its files open, and must never see one empty, so this writes in place. */
  static void overwrite(Path file, int offset, byte[] bytes) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.write(ByteBuffer.wrap(bytes), offset);
    }
  }

  void setEnergy(int card, long microjoules) throws IOException {
    overwrite(energyFile(card), 0, (microjoules + "\n").getBytes(UTF_8));
  }

  void setMemoryUsed(int card, long bytes) throws IOException {
    String text = Files.readString(renderNode(card));
    overwrite(
        renderNode(card),
        0,
        text.replaceFirst("vram_used \\d+", "vram_used " + bytes).getBytes(UTF_8));
  }
}
