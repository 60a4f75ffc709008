package org.zesd.internal.sampler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Notices the two signs that the devices may have changed: SIGHUP, and the kernel's render nodes.
 */
public final class Changes {
  private static final Path DRM = Path.of("/sys/class/drm");

  private final Semaphore requests = new Semaphore(0);
  private Set<String> renderNodes = renderNodes();

  public void request() {
    requests.release();
  }

  /** Waits for a request at most that long. Returns whether there was one, or the nodes changed. */
  boolean await(Duration limit) throws InterruptedException {
    boolean requested = requests.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS);
    requests.drainPermits();
    Set<String> before = renderNodes;
    renderNodes = renderNodes();
    return requested || !renderNodes.equals(before);
  }

  /** With each one's inode, which a card that is unbound and bound again does not keep. */
  private static Set<String> renderNodes() {
    Set<String> nodes = new HashSet<>();
    for (String name : Objects.requireNonNullElse(DRM.toFile().list(), new String[0])) {
      try {
        if (name.startsWith("renderD")) {
          nodes.add(
              name
                  + Files.readAttributes(
                          DRM.resolve(name), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                      .fileKey());
        }
      } catch (IOException e) {
        // It has gone since it was listed.
      }
    }
    return nodes;
  }
}
