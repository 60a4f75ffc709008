package org.zesd.internal.report;

import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Text;

/** How the energy of a card that several jobs held was divided. */
public enum ShareRule {
  BUSY_TIME,
  EQUAL,
  /** Each of the two for some of the time. */
  MIXED;

  /** Null if there is none. */
  public static @Nullable ShareRule ofAll(Set<ShareRule> used) {
    return used.size() > 1 ? MIXED : used.stream().findAny().orElse(null);
  }

  /** Null for none, and for one of a later release. */
  static @Nullable ShareRule named(@Nullable String name) {
    return Stream.of(values()).filter(rule -> Text.lower(rule).equals(name)).findAny().orElse(null);
  }

  String inWords() {
    return switch (this) {
      case BUSY_TIME -> "by busy time";
      case EQUAL -> "in equal parts";
      case MIXED -> "by busy time where that was known";
    };
  }
}
