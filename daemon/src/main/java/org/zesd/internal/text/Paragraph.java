package org.zesd.internal.text;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Text that is too long for one line. */
public final class Paragraph {
  private Paragraph() {}

  /** Breaks it at blanks. A word that is longer than a line, such as a path, stays whole. */
  public static List<String> wrap(String text, int width) {
    return Pattern.compile("\\S.{0," + Math.max(0, width - 1) + "}(?= |$)|\\S+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
