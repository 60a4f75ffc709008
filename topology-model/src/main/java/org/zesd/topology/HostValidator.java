package org.zesd.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Checks that a document is an hwloc topology whose numbers can be read. */
final class HostValidator {
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

  private HostValidator() {}

  /** Returns the highest {@code gp_index} in use. */
  static long validate(Element document) throws InvalidHostException {
    if (!document.name().equals("topology")) {
      throw new InvalidHostException(
          "it is not an hwloc topology: its root element is <" + document.name() + ">");
    }
    String version = document.get("version");
    if (!version.matches("2\\.[0-9]+")) {
      throw InvalidHostException.ofVersion(version.isEmpty() ? "1" : version);
    }
    List<Element> roots = document.objects();
    if (roots.size() != 1 || !roots.get(0).is("Machine") || roots.get(0).get("cpuset").isEmpty()) {
      throw new InvalidHostException("it does not hold exactly one Machine object with a cpuset");
    }
    List<Element> elements = new ArrayList<>();
    document.walk(elements::add);
    long highestIndex = 0;
    for (Element element : elements) {
      if (element.isObject()) {
        highestIndex = Math.max(highestIndex, validateObject(element));
      } else if (element != document && !element.objects().isEmpty()) {
        throw new InvalidHostException("it has an object inside <" + element.name() + ">");
      } else if (element.name().startsWith("distances2")) {
        validateMatrix(element);
      } else if (element.name().equals("cpukind")) {
        validateSets("cpukind", element);
      }
    }
    return highestIndex;
  }

  private static long validateObject(Element object) throws InvalidHostException {
    String type = object.get("type");
    if (type.isEmpty()) {
      throw new InvalidHostException("it has an object without a type");
    }
    validateSets(type, object);
    String index = object.get("gp_index");
    if (!index.isEmpty() && !NUMBER.matcher(index).matches()) {
      throw new InvalidHostException("a " + type + " object has the gp_index '" + index + "'");
    }
    return index.isEmpty() ? 0 : Long.parseLong(index);
  }

  private static void validateSets(String type, Element object) throws InvalidHostException {
    try {
      CpuSet.parseMask(object.get("cpuset"));
      CpuSet.parseMask(object.get("nodeset"));
      CpuSet.parseMask(object.get("allowed_cpuset"));
    } catch (IllegalArgumentException e) {
      throw new InvalidHostException("a " + type + " object has a bad set: " + e.getMessage());
    }
  }

  private static void validateMatrix(Element element) throws InvalidHostException {
    List<String> values =
        element.children().stream()
            .filter(child -> child.name().equals("u64values"))
            .flatMap(Element::words)
            .toList();
    long size = new Matrix(element).indexes().size();
    if (values.size() != size * size
        || !values.stream().allMatch(value -> value.matches("[0-9]{1,20}"))) {
      throw new InvalidHostException(
          "a distance matrix of " + size + " objects does not hold " + size * size + " numbers");
    }
  }
}
