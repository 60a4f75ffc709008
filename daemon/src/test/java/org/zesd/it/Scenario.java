package org.zesd.it;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.zesd.internal.os.User;

/** A folder that every user can reach, and the programs that a test starts in it. */
@Execution(ExecutionMode.CONCURRENT)
abstract class Scenario {
  static final Path CHECKOUT = Path.of(System.getProperty("zesd.checkout"));
  static final Path BUILT = Product.SANITIZED.folder();
  static final String LAUNCHER = BUILT.resolve("bin/zesd").toString();

  /** The tag of tests that hold joules to a few percent. They run apart from the heavy ones. */
  static final String ACCURACY = "accuracy";

  /** The order of the classes that take longest, so that none of them is left for the end. */
  static final int EARLY = 1;

  static final String HALF_LOAD = "[device *]\nload = 0.5";
  static final boolean EXHAUSTIVE = Boolean.getBoolean("zesd.exhaustive");
  static final ObjectMapper JSON = new ObjectMapper();
  static final List<String> AURORA =
      List.of(
          "0000:18:00.0",
          "0000:42:00.0",
          "0000:6c:00.0",
          "0001:18:00.0",
          "0001:42:00.0",
          "0001:6c:00.0");

  private static final Map<String, Run.Result> STACK_CHECKS = new ConcurrentHashMap<>();

  @TempDir Path folder;

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  @BeforeEach
  void openFolder() throws IOException {
    chmod(folder, "rwxr-xr-x");
  }

  @AfterEach
  void stopAll() throws Exception {
    for (AutoCloseable each : started) {
      each.close();
    }
    Product.assertTheSanitizersSawNothing();
  }

  <T extends AutoCloseable> T closeLater(T each) {
    started.push(each);
    return each;
  }

  /** A daemon that is yet to be started, on a free port, sampling fast. */
  Zesd zesd(String... flags) {
    return closeLater(new Zesd(folder, flags));
  }

  /**
   * A daemon over a node file, under the newest loader that needs no root, and with no core probe.
   */
  Zesd simulate(NodeFile node, String... flags) {
    return zesd(flags)
        .flags("--simulate", node.path().toString())
        .under(stack("loader-1.20"))
        .env("ZESD_DISABLE", "core");
  }

  /** A daemon that is running, and that other tests use too: it must not be changed or stopped. */
  static Zesd shared(String base, String... lines) {
    return SharedDaemons.of(base, lines);
  }

  NodeFile node(String base, String... lines) {
    return new NodeFile(folder.resolve("test.node"), "include = " + base).set(lines);
  }

  /** The words that put a real component into effect for the command after them. */
  static List<String> stack(String name) {
    String stack = CHECKOUT.resolve(".dev/stack").toString();
    assumeAvailable(
        STACK_CHECKS.computeIfAbsent(name, key -> Run.of(stack, "check", name).finish()));
    return name.equals("loader-1.20") ? UsualLoader.WORDS : List.of(stack, "exec", name);
  }

  /** Hundreds of programs run under it, so its library path is looked up once. */
  private static final class UsualLoader {
    static final List<String> WORDS =
        List.of(
            "/usr/bin/env",
            "LD_LIBRARY_PATH="
                + Run.of(
                        CHECKOUT + "/.dev/stack",
                        "exec",
                        "loader-1.20",
                        "printenv",
                        "LD_LIBRARY_PATH")
                    .output()
                    .strip());
  }

  static void assumeAvailable(Run.Result check) {
    assumeTrue(check.exitCode() != 77, check.out());
    check.succeeded();
  }

  static List<String> asNobody() {
    assumeTrue(User.UID == 0, "needs root, to act as another user");
    return List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
  }

  /** A copy of the product that a test may change. */
  String copiedLauncher() {
    Path copy = folder.resolve("product");
    if (!Files.exists(copy)) {
      Run.of("cp", "-r", BUILT.toString(), copy.toString()).output();
    }
    return copy.resolve("bin/zesd").toString();
  }

  static void chmod(Path path, String mode) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  static void eventually(ThrowingRunnable assertions) {
    before(Duration.ofSeconds(Long.getLong("zesd.patience", 60)), assertions);
  }

  static void before(Duration limit, ThrowingRunnable assertions) {
    Awaitility.await()
        .atMost(limit)
        .pollDelay(Duration.ZERO)
        // Asking costs both sides CPU, so a long wait asks less often.
        .pollInterval((count, last) -> Duration.ofMillis(Math.min(150, 30 + 10L * count)))
        .pollInSameThread()
        .untilAsserted(assertions);
  }

  static List<JsonNode> items(JsonNode array) {
    return array.valueStream().toList();
  }

  /** One field of each element, as text. */
  static List<String> column(JsonNode array, String field) {
    return array.valueStream().map(item -> item.path(field).asText()).toList();
  }

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new AssertionError("not JSON: " + text, e);
    }
  }

  /** A folder that is full at that size, such as "16k". */
  void mountSmall(Path path, String size) throws IOException {
    asNobody();
    Run.of(
            "mount",
            "-t",
            "tmpfs",
            "-o",
            "mode=755,size=" + size,
            "tmpfs",
            Files.createDirectory(path).toString())
        .output();
    closeLater(() -> Run.of("umount", "--lazy", path.toString()).output());
  }
}
