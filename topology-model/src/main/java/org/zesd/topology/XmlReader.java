package org.zesd.topology;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads XML, however it is laid out, within limits and without fetching anything. */
final class XmlReader {
  static final int MAX_DEPTH = 256;

  /** Names and most values repeat, so each is kept once. */
  private final Map<String, String> strings = new HashMap<>();

  private final XMLStreamReader input;

  private XmlReader(XMLStreamReader input) {
    this.input = input;
  }

  static Element read(byte[] document) throws InvalidHostException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // The limit is ours to enforce; newer JDKs have a lower one by default.
    factory.setProperty("jdk.xml.maxElementDepth", 0);
    try {
      return new XmlReader(factory.createXMLStreamReader(withoutLeadingBlanks(document)))
          .document();
    } catch (XMLStreamException e) {
      String message = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
      String place = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber();
      throw new InvalidHostException(
          "it is truncated or not well-formed XML"
              + place
              + " ("
              + message.replaceAll("\\s+", " ")
              + ")");
    } catch (RuntimeException e) {
      // The JDK's parser throws these for some malformed DOCTYPEs.
      throw new InvalidHostException("it is not well-formed XML");
    }
  }

  /** XML allows none before its declaration, but an editor may leave a blank line there. */
  private static InputStream withoutLeadingBlanks(byte[] document) {
    int start =
        new String(document, 0, Math.min(3, document.length), StandardCharsets.UTF_8)
                .equals("\ufeff")
            ? 3
            : 0;
    while (start < document.length && Character.isWhitespace(document[start])) {
      start++;
    }
    return new ByteArrayInputStream(document, start, document.length - start);
  }

  private Element document() throws XMLStreamException, InvalidHostException {
    while (input.next() != XMLStreamConstants.START_ELEMENT) {
      // The prolog holds nothing that we use.
    }
    Element root = element(1);
    while (input.hasNext()) {
      input.next();
    }
    return root;
  }

  private Element element(int depth) throws XMLStreamException, InvalidHostException {
    if (depth > MAX_DEPTH) {
      throw new InvalidHostException("it is nested more than " + MAX_DEPTH + " deep");
    }
    String name = name(input.getLocalName());
    List<String> attributes = new ArrayList<>();
    for (int i = 0; i < input.getAttributeCount(); i++) {
      attributes.add(name(input.getAttributeLocalName(i)));
      attributes.add(shared(input.getAttributeValue(i)));
    }
    List<Element> children = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    while (input.next() != XMLStreamConstants.END_ELEMENT) {
      if (input.isStartElement()) {
        children.add(element(depth + 1));
      } else if (input.isCharacters()) {
        text.append(input.getText());
      }
    }
    return new Element(
        name, attributes, children, text.toString().isBlank() ? "" : text.toString());
  }

  /** The export is ASCII, and XML has no way to escape a character of a name. */
  private String name(String name) throws InvalidHostException {
    if (name.chars().anyMatch(c -> c > '~')) {
      throw new InvalidHostException("it has the name '" + name + "', which is not ASCII");
    }
    return shared(name);
  }

  private String shared(String string) {
    return strings.computeIfAbsent(string, same -> same);
  }
}
