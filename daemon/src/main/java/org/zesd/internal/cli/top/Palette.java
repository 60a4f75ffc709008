package org.zesd.internal.cli.top;

import java.util.Map;

/** The colours and shapes that a terminal can show. */
public record Palette(boolean colour, boolean unicode) {
  /** A colour or weight, by its ANSI code. */
  enum Ink {
    PLAIN("0"),
    BOLD("1"),
    FAINT("2"),
    HEADING("7"),
    RED("1;31"),
    GREEN("32"),
    YELLOW("33"),
    BLUE("94"),
    MAGENTA("35"),
    CYAN("36");

    private final String code;

    Ink(String code) {
      this.code = code;
    }
  }

  public static Palette of(Map<String, String> environment) {
    return new Palette(
        environment.getOrDefault("NO_COLOR", "").isEmpty(),
        !environment.getOrDefault("TERM", "").matches("linux|vt[0-9]+")
            && !environment.getOrDefault("LANG", "").matches("(?i).*\\.(?!utf).*"));
  }

  String paint(Ink ink, String text) {
    return colour && ink != Ink.PLAIN ? "\033[" + ink.code + "m" + text + "\033[0m" : text;
  }

  /** The filled part of a bar, in steps of half a cell. */
  String filled(double share, int width) {
    int halves = (int) Math.round(Math.max(0, Math.min(1, share)) * 2 * width);
    return (unicode ? "━" : "#").repeat(halves / 2) + (unicode ? "╸" : "|").repeat(halves % 2);
  }

  String track(int width) {
    return (unicode ? "─" : ".").repeat(width);
  }

  /** One point of a history; a blank for NaN. The tallest leaves a gap to the line above. */
  char level(double share) {
    String levels = unicode ? "▁▂▃▄▅▆▇" : "_.-=+*#";
    return Double.isNaN(share)
        ? ' '
        : levels.charAt((int) Math.round(Math.max(0, Math.min(1, share)) * (levels.length() - 1)));
  }
}
