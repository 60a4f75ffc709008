package org.zesd.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An immutable XML element. Attributes are a flat list, since a host has thousands of elements. */
final class Element {
  private final String name;
  private final List<String> attributes;
  private final List<Element> children;
  private final String text;

  /**
   * Builds an element.
   *
   * @param attributes names and values in turn
   */
  Element(String name, List<String> attributes, List<Element> children, String text) {
    this.name = name;
    this.attributes = List.copyOf(attributes);
    this.children = List.copyOf(children);
    this.text = text;
  }

  static Element of(String name, String... attributes) {
    return new Element(name, List.of(attributes), List.of(), "");
  }

  static Element info(String name, Object value) {
    return of("info", "name", name, "value", value.toString());
  }

  String name() {
    return name;
  }

  List<String> attributes() {
    return attributes;
  }

  List<Element> children() {
    return children;
  }

  String text() {
    return text;
  }

  /** The value of an attribute, or "" if there is none. */
  String get(String attribute) {
    for (int i = 0; i < attributes.size(); i += 2) {
      if (attributes.get(i).equals(attribute)) {
        return attributes.get(i + 1);
      }
    }
    return "";
  }

  boolean isObject() {
    return name.equals("object");
  }

  boolean is(String type) {
    return isObject() && get("type").equals(type);
  }

  List<Element> objects() {
    return children.stream().filter(Element::isObject).toList();
  }

  Element with(String attribute, String value) {
    List<String> changed = new ArrayList<>(List.of(attribute, value));
    for (int i = 0; i < attributes.size(); i += 2) {
      if (!attributes.get(i).equals(attribute)) {
        changed.addAll(attributes.subList(i, i + 2));
      }
    }
    return new Element(name, changed, children, text);
  }

  Element withoutAttributes(Set<String> unwanted) {
    List<String> kept = new ArrayList<>();
    for (int i = 0; i < attributes.size(); i += 2) {
      if (!unwanted.contains(attributes.get(i))) {
        kept.addAll(attributes.subList(i, i + 2));
      }
    }
    return new Element(name, kept, children, text);
  }

  /** The value of one of its infos, or "" if there is none. */
  String infoValue(String key) {
    return children.stream()
        .filter(child -> child.name.equals("info") && child.get("name").equals(key))
        .map(info -> info.get("value"))
        .findFirst()
        .orElse("");
  }

  Stream<String> words() {
    return Pattern.compile("\\s+").splitAsStream(text).filter(word -> !word.isEmpty());
  }

  Element withChildren(List<Element> replacement) {
    return new Element(name, attributes, replacement, text);
  }

  /** A copy of the tree without the elements that match, and all below them. */
  Element without(Predicate<Element> unwanted) {
    List<Element> kept = new ArrayList<>();
    for (Element child : children) {
      if (!unwanted.test(child)) {
        kept.add(child.without(unwanted));
      }
    }
    return kept.equals(children) ? this : withChildren(kept);
  }

  /** Visits this element and all below it, in document order. */
  void walk(Consumer<Element> visitor) {
    visitor.accept(this);
    for (Element child : children) {
      child.walk(visitor);
    }
  }
}
