package org.zesd.topology;

import java.util.BitSet;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of CPU numbers, or of NUMA node numbers. */
public final class CpuSet {
  private static final int LIMIT = 65_536;
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");
  private static final Pattern WORD = Pattern.compile("(?:0x)?(\\p{XDigit}{1,8})");

  public static final CpuSet EMPTY = new CpuSet(new BitSet());

  private final BitSet bits;

  private CpuSet(BitSet bits) {
    this.bits = bits;
  }

  /**
   * Reads Linux's list form, such as {@code 0-51,104-155}.
   *
   * @throws IllegalArgumentException if it is malformed or names a CPU above 65535
   */
  public static CpuSet parse(String list) {
    BitSet bits = new BitSet();
    for (String item : list.isBlank() ? new String[0] : list.split(",", -1)) {
      Matcher range = RANGE.matcher(item.strip());
      if (!range.matches()) {
        throw new IllegalArgumentException("'" + item + "' is not a CPU or a range such as 0-51");
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (last < first || last >= LIMIT) {
        throw new IllegalArgumentException(
            "'" + item + "' is not a rising range of CPUs below " + LIMIT);
      }
      bits.set(first, last + 1);
    }
    return new CpuSet(bits);
  }

  /** Reads hwloc's form: 32-bit words, the highest first, in which an empty word is zero. */
  static CpuSet parseMask(String mask) {
    String[] words = mask.split(",", -1);
    if (words.length > LIMIT / Integer.SIZE) {
      throw new IllegalArgumentException("a set has more than " + LIMIT + " bits");
    }
    long[] longs = new long[(words.length + 1) / 2];
    for (int i = 0; i < words.length; i++) {
      String text = words[words.length - 1 - i];
      Matcher word = WORD.matcher(text);
      if (word.matches()) {
        longs[i / 2] |= Long.parseLong(word.group(1), 16) << (i % 2 * Integer.SIZE);
      } else if (!text.isEmpty()) {
        throw new IllegalArgumentException(
            "'" + text + "' is not a word of a set, such as 0x0000ffff");
      }
    }
    return new CpuSet(BitSet.valueOf(longs));
  }

  public boolean isEmpty() {
    return bits.isEmpty();
  }

  /** The numbers, rising. */
  public IntStream stream() {
    return bits.stream();
  }

  public CpuSet union(CpuSet other) {
    BitSet result = (BitSet) bits.clone();
    result.or(other.bits);
    return new CpuSet(result);
  }

  public CpuSet without(CpuSet other) {
    BitSet result = (BitSet) bits.clone();
    result.andNot(other.bits);
    return new CpuSet(result);
  }

  boolean intersects(CpuSet other) {
    return bits.intersects(other.bits);
  }

  public CpuSet intersection(CpuSet other) {
    BitSet result = (BitSet) bits.clone();
    result.and(other.bits);
    return new CpuSet(result);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CpuSet set && set.bits.equals(bits);
  }

  @Override
  public int hashCode() {
    return bits.hashCode();
  }

  /** The list form, as {@code taskset -c} takes it. */
  @Override
  public String toString() {
    StringJoiner list = new StringJoiner(",");
    int first = bits.nextSetBit(0);
    while (first >= 0) {
      int last = bits.nextClearBit(first) - 1;
      list.add(first == last ? Integer.toString(first) : first + "-" + last);
      first = bits.nextSetBit(last + 1);
    }
    return list.toString();
  }
}
