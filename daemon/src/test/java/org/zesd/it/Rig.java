package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Intel's real driver over an emulated kernel, whose files a test can change. */
record Rig(Path tree) {
  private static final String RIG = Scenario.CHECKOUT.resolve("daemon/src/test/rig/rig").toString();

  static Rig with(Path folder, String... cards) {
    Scenario.assumeAvailable(Run.of(RIG, "check-available").finish());
    Path tree = folder.resolve("tree");
    Run.of(RIG, "tree", tree.toString()).args(cards).output();
    return new Rig(tree);
  }

  List<String> wrapper() {
    return List.of(RIG, "exec", tree.toString());
  }

  /** With a process list of its own, in which idle processes hold this many descriptors. */
  List<String> inACrowd(int descriptors) {
    return List.of(RIG, "crowd", Integer.toString(descriptors), RIG, "exec", tree.toString());
  }

  static String address(int card) {
    return "0000:%x3:00.0".formatted(card + 1);
  }

  /** A file below the card's folder in sysfs. */
  Path sysfs(int card, String file) throws IOException {
    return tree.resolve("sys/bus/pci/devices/" + address(card)).toRealPath().resolve(file);
  }

  Path firmware(int card) {
    return tree.resolve("firmware/" + address(card));
  }

  Path port(int card, int tile, int number) {
    return tree.resolve("fabric/%d/%d/%d".formatted(card, tile, number));
  }

  /** The busy percentage of each GT. It is locked while any process holds an engine counter. */
  Path load(int card) {
    return tree.resolve("pmu/" + card + "/load");
  }

  /** Changes a "key value" line in place, or adds it. */
  static void set(Path file, String key, long value) throws IOException {
    String text = Files.readString(file);
    String others = text.replaceFirst("(?m)^" + key + " .*\n", "").strip();
    String changed = (others + "\n" + key + " " + value).strip() + "\n";
    overwrite(
        file,
        0,
        (changed + " ".repeat(Math.max(0, text.length() - changed.length()))).getBytes(UTF_8));
  }

  static void write(Path file, long value) throws IOException {
    overwrite(file, 0, (value + "\n").getBytes(UTF_8));
  }

  /** Writes 32 bits into a PMT region. */
  void plant(int region, int offset, long value) throws IOException {
    overwrite(
        tree.resolve("sys/class/intel_pmt/telem" + region + "/telem"),
        offset,
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt((int) value).array());
  }

  /** Takes files out of the tree, until what it returns is closed. */
  Closeable hide(Path... files) throws IOException {
    Path aside = Files.createTempDirectory(tree, "hidden");
    for (int i = 0; i < files.length; i++) {
      Files.move(files[i], aside.resolve("file" + i));
    }
    return () -> {
      for (int i = files.length - 1; i >= 0; i--) {
        Files.move(aside.resolve("file" + i), files[i]);
      }
    };
  }

  /** Leaves the card on the bus with no kernel driver, until what it returns is closed. */
  Closeable unbind(int card) throws IOException {
    return hide(
        tree.resolve("sys/class/drm/renderD" + (128 + card)),
        tree.resolve("dev/dri/by-path/pci-" + address(card) + "-render"),
        renderNode(card),
        sysfs(card, "drm"),
        sysfs(card, "driver"));
  }

  void bindToVfio(int card) throws IOException {
    Path driver = Files.createDirectories(tree.resolve("sys/bus/pci/drivers/vfio-pci"));
    unbind(card);
    Files.createSymbolicLink(sysfs(card, "driver"), driver);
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
    write(energyFile(card), microjoules);
  }

  void setMemoryUsed(int card, long bytes) throws IOException {
    set(renderNode(card), "vram_used", bytes);
  }

  /** Has the card's energy counter rise at 100 W meanwhile. */
  void useEnergy(int card, Runnable meanwhile) {
    long began = System.nanoTime();
    ScheduledExecutorService meter = Executors.newSingleThreadScheduledExecutor();
    try {
      long first = Long.parseLong(Files.readString(energyFile(card)).strip());
      var unused =
          meter.scheduleAtFixedRate(
              () ->
                  assertThatNoException()
                      .isThrownBy(() -> setEnergy(card, first + (System.nanoTime() - began) / 10)),
              0,
              20,
              TimeUnit.MILLISECONDS);
      meanwhile.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      meter.shutdown();
    }
  }
}
