package org.zesd.internal.cli.top;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.zesd.internal.cli.top.Palette.Ink;
import org.zesd.internal.model.readings.Reading;

/** The heading and the rows of the cards, as wide as the terminal allows. */
final class Columns {
  private static final int WIDE_BAR = 8;
  private static final int NARROW_BAR = 4;
  private static final int SHORTEST_USEFUL_TREND = 4;

  /** What the columns that every node has take, without their bars and histories. */
  private static final int FIXED_WIDTH = 42;

  private static final int CLOCK_FROM_WIDTH = 96;
  private static final int WIDEST_JOB = 12;

  /** A column that only some nodes or terminals have. */
  private record Extra(String heading, int width, Function<Row, String> cell) {}

  private final Palette palette;
  private final Trends trends;
  private final List<Extra> extras = new ArrayList<>();
  private final int power;
  private final int bar;
  private final int trend;

  Columns(List<Row> rows, int width, Palette palette, Trends trends) {
    this.palette = palette;
    this.trends = trends;
    addIf(Row.anyHas(rows, Reading.FAN), "RPM", 4, Reading.FAN);
    addIf(Row.anyHas(rows, Reading.MEDIA_UTILIZATION), "MEDIA", 5, Reading.MEDIA_UTILIZATION);
    addIf(width >= CLOCK_FROM_WIDTH, "CLOCK", 7, Reading.FREQUENCY);
    int longestJob = rows.stream().mapToInt(row -> row.jobs().length()).max().orElse(0);
    if (longestJob > 0) {
      extras.add(
          new Extra("JOB", -Math.max("JOB".length(), Math.min(longestJob, WIDEST_JOB)), Row::jobs));
    }
    power = Row.anyHas(rows, Reading.POWER_LIMIT) ? "999/999W".length() : "9999W".length();
    int spare =
        width
            - FIXED_WIDTH
            - power
            - extras.stream().mapToInt(extra -> Math.abs(extra.width) + 1).sum();
    bar = spare >= 2 * (WIDE_BAR + SHORTEST_USEFUL_TREND) ? WIDE_BAR : NARROW_BAR;
    trend = Math.max(1, Math.min(Trends.POINTS, spare / 2 - bar));
  }

  private void addIf(boolean isShown, String heading, int width, Reading reading) {
    if (isShown) {
      extras.add(new Extra(heading, width, row -> row.text(reading).orElse("-")));
    }
  }

  Line heading(Line line) {
    line.cell(Ink.HEADING, -7, "ID")
        .cell(Ink.HEADING, -(bar + 6 + trend), "BUSY")
        .cell(Ink.HEADING, -(power + 1 + trend), "POWER");
    line.cell(Ink.HEADING, -(bar + 8), "MEMORY, GiB").cell(Ink.HEADING, 4, "TEMP");
    extras.forEach(extra -> line.cell(Ink.HEADING, extra.width, extra.heading));
    return line.cell(Ink.HEADING, -9, "STATE").atTheEnd(Ink.HEADING, "");
  }

  Line row(Line line, Row row) {
    Ink ink = row.tile() ? Ink.PLAIN : Ink.BOLD;
    line.cell(ink, -7, (row.tile() ? " " : "") + row.id());
    gauge(line, row, Reading.UTILIZATION, 1, 4);
    line.cell(Ink.CYAN, trend, trends.draw(row, Reading.UTILIZATION, 1, trend, palette));
    line.cell(ink, power, row.text(Reading.POWER_DRAW).orElse("-"));
    line.cell(
        Ink.MAGENTA,
        trend,
        trends.draw(row, Reading.POWER_DRAW, trends.fullWatts(row), trend, palette));
    gauge(line, row, Reading.MEMORY_USED, row.number(Reading.MEMORY_SIZE).orElse(1), 7);
    line.cell(ink, 4, row.text(Reading.TEMPERATURE).orElse("-"));
    extras.forEach(extra -> line.cell(ink, extra.width, extra.cell.apply(row)));
    return line.add(row.stateInk(), row.state());
  }

  private void gauge(Line line, Row row, Reading reading, double full, int digits) {
    int width = bar + 1 + digits;
    if (row.number(reading).isEmpty()) {
      line.cell(
          Ink.FAINT, -width, row.reason(reading).length() <= width ? row.reason(reading) : "-");
    } else {
      line.bar(
          reading == Reading.UTILIZATION ? Ink.CYAN : Ink.BLUE,
          bar,
          row.number(reading).orElse(0) / full);
      line.cell(row.tile() ? Ink.PLAIN : Ink.BOLD, digits, row.text(reading).orElse(""));
    }
  }
}
