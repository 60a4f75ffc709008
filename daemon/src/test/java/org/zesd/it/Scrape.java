package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The series of one scrape. */
record Scrape(List<Series> series) {
  private static final Pattern LINE = Pattern.compile("(\\w+)(?:\\{(.*)})? (\\S+)");
  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:\\\\.|[^\"\\\\])*)\"");

  record Series(String name, Map<String, String> labels, double value) {}

  static Scrape parse(String text) {
    return new Scrape(
        text.lines().filter(line -> !line.startsWith("#")).map(Scrape::parseLine).toList());
  }

  private static Series parseLine(String line) {
    Matcher parts = LINE.matcher(line);
    assertThat(parts.matches()).as(line).isTrue();
    Map<String, String> labels = new TreeMap<>();
    LABEL
        .matcher(Objects.toString(parts.group(2), ""))
        .results()
        .forEach(label -> labels.put(label.group(1), label.group(2)));
    return new Series(parts.group(1), labels, Double.parseDouble(parts.group(3)));
  }

  /** The values of a family's series that have these labels, each given as {@code name=value}. */
  List<Double> values(String name, String... labels) {
    return series.stream()
        .filter(each -> each.name().equals(name))
        .filter(
            each ->
                each.labels().entrySet().stream()
                    .map(Object::toString)
                    .toList()
                    .containsAll(List.of(labels)))
        .map(Series::value)
        .toList();
  }
}
