package org.zesd.internal.cli.top;

/** One line of the screen, which is cut where the terminal ends. */
final class Line {
  private final Palette palette;
  private final StringBuilder text = new StringBuilder();
  private int room;

  Line(Palette palette, int columns) {
    this.palette = palette;
    this.room = columns;
  }

  Line add(Palette.Ink ink, String more) {
    String fitting = more.substring(0, Math.min(more.length(), room));
    room -= fitting.length();
    text.append(
        fitting.isBlank() && ink != Palette.Ink.HEADING ? fitting : palette.paint(ink, fitting));
    return this;
  }

  /** A column and the gap after it. A negative width aligns to the left. */
  Line cell(Palette.Ink ink, int width, String value) {
    return add(ink, String.format("%" + width + "s ", value));
  }

  Line bar(Palette.Ink ink, int width, double share) {
    String filled = palette.filled(share, width);
    return add(ink, filled).add(Palette.Ink.FAINT, palette.track(width - filled.length()) + " ");
  }

  /** Ends the line with text at its right edge. */
  Line atTheEnd(Palette.Ink ink, String last) {
    return add(ink, " ".repeat(Math.max(1, room - last.length())) + last);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
