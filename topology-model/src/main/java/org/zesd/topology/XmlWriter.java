package org.zesd.topology;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes the narrow XML that both of hwloc's parsers read: {@code type} first, infos before child
 * objects, double quotes, LF, printable ASCII, no comments, and four entities only. General XML
 * writers break one rule or another, and hwloc then drops data in silence.
 */
final class XmlWriter {
  /** hwloc's own order. Other attributes follow by name, so the input's order never shows. */
  private static final List<String> ATTRIBUTE_ORDER =
      List.of(
          "type",
          "os_index",
          "cpuset",
          "complete_cpuset",
          "allowed_cpuset",
          "nodeset",
          "complete_nodeset",
          "allowed_nodeset",
          "gp_index",
          "nbobjs",
          "name",
          "subtype");

  private static final Comparator<String> BY_ORDER =
      Comparator.<String>comparingInt(name -> ATTRIBUTE_ORDER.indexOf(name) & Integer.MAX_VALUE)
          .thenComparing(Comparator.naturalOrder());

  private final StringBuilder out = new StringBuilder();

  private XmlWriter() {}

  static byte[] write(Element topology) {
    XmlWriter writer = new XmlWriter();
    writer.out.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    writer.out.append("<!DOCTYPE topology SYSTEM \"hwloc2.dtd\">\n");
    writer.element(topology, 0);
    return writer.out.toString().getBytes(US_ASCII);
  }

  private void element(Element element, int depth) {
    String text = text(element);
    Map<String, String> attributes = orderedAttributes(element);
    if (isNumberList(element)) {
      attributes.put("length", Integer.toString(text.length()));
    }
    indent(depth).append('<').append(element.name());
    attributes.forEach(
        (name, value) -> {
          out.append(' ').append(name).append("=\"");
          escape(value).append('"');
        });
    if (element.children().isEmpty() && text.isEmpty()) {
      out.append("/>\n");
      return;
    }
    out.append('>');
    if (element.children().isEmpty()) {
      escape(text);
    } else {
      out.append('\n');
      for (Element child : inOrder(element)) {
        element(child, depth + 1);
      }
      indent(depth);
    }
    out.append("</").append(element.name()).append(">\n");
  }

  static Map<String, String> orderedAttributes(Element element) {
    Map<String, String> attributes = new TreeMap<>(BY_ORDER);
    for (int i = 0; i < element.attributes().size(); i += 2) {
      attributes.put(element.attributes().get(i), element.attributes().get(i + 1));
    }
    return attributes;
  }

  /** Objects come last within an object, and the root object first within the topology. */
  private static List<Element> inOrder(Element parent) {
    return parent.children().stream()
        .sorted(Comparator.comparing(child -> child.isObject() == parent.isObject()))
        .toList();
  }

  private static boolean isNumberList(Element element) {
    return element.name().equals("indexes") || element.name().equals("u64values");
  }

  /** The text without the white space that a formatter may have added. */
  private static String text(Element element) {
    String text = element.text();
    if (isNumberList(element)) {
      return text.strip().replaceAll("\\s+", " ") + " ";
    }
    return element.get("length").equals(Integer.toString(text.length())) ? text : text.strip();
  }

  private StringBuilder indent(int depth) {
    return out.append("  ".repeat(Math.min(depth, 16)));
  }

  private StringBuilder escape(String text) {
    text.codePoints()
        .forEach(
            c -> {
              switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                default -> out.append(c < ' ' ? ' ' : c > '~' ? '?' : (char) c);
              }
            });
    return out;
  }
}
