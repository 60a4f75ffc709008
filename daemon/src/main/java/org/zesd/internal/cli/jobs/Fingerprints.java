package org.zesd.internal.cli.jobs;

import java.util.Arrays;

/**
 * A set of texts at eight bytes each. Among a hundred million texts, the chance that any two are
 * taken for the same is below one in a thousand.
 */
final class Fingerprints {
  private long[] slots = new long[1024];
  private int count;

  /** Returns whether it is new. */
  boolean add(String text) {
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x9e3779b97f4a7c15L + 1;
      hash ^= hash >>> 29;
    }
    if (4L * count > 3L * slots.length) {
      long[] old = slots;
      slots = new long[2 * old.length];
      count = 0;
      Arrays.stream(old).filter(each -> each != 0).forEach(this::add);
    }
    return add(hash == 0 ? 1 : hash);
  }

  private boolean add(long hash) {
    int slot = (int) (hash >>> 32) & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != hash) {
      slot = (slot + 1) & (slots.length - 1);
    }
    boolean isNew = slots[slot] == 0;
    slots[slot] = hash;
    count += isNew ? 1 : 0;
    return isNew;
  }
}
