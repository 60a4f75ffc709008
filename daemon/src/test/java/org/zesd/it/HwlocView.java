package org.zesd.it;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** A topology as hwloc writes it, read without any of the product's code. */
record HwlocView(Element root) {
  /** Numbers that hwloc hands out in the order of discovery. */
  private static final Set<String> INCIDENTAL = Set.of("gp_index", "id");

  static HwlocView parse(String xml) {
    try {
      DocumentBuilder parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
      parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
      return new HwlocView(
          parser.parse(new InputSource(new StringReader(xml))).getDocumentElement());
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw new AssertionError("not XML: " + xml, e);
    }
  }

  List<String> levelZeroDevices() {
    return elements(root.getElementsByTagName("object"))
        .filter(HwlocView::isLevelZero)
        .map(device -> device.getAttribute("name"))
        .toList();
  }

  /** The values of the infos whose names match, anywhere in the topology. */
  List<String> infos(String namePattern) {
    return elements(root.getElementsByTagName("info"))
        .filter(info -> info.getAttribute("name").matches(namePattern))
        .map(info -> info.getAttribute("value"))
        .toList();
  }

  /**
   * A line for each object, info, matrix and CPU kind, with its place in the tree. Level Zero
   * devices, their matrix and the infos whose names match are left out.
   */
  List<String> hostFacts(String ignoredInfos) {
    List<String> facts = new ArrayList<>();
    collect(root, "", ignoredInfos, facts);
    return facts;
  }

  private static void collect(Element parent, String path, String ignored, List<String> facts) {
    for (Element child : elements(parent.getChildNodes()).toList()) {
      String name = child.getAttribute("name");
      if (isLevelZero(child)
          || name.equals("XeLinkBandwidth")
          || (child.getTagName().equals("info") && name.matches(ignored))) {
        continue;
      }
      String text = child.getTagName().equals("object") ? "" : child.getTextContent().strip();
      facts.add(path + " " + child.getTagName() + attributes(child) + text);
      collect(child, path + "/" + label(child), ignored, facts);
    }
  }

  private static String label(Element element) {
    return String.join(
        "",
        Stream.of("type", "os_index", "pci_busid", "bridge_pci", "name")
            .map(element::getAttribute)
            .toList());
  }

  private static Map<String, String> attributes(Element element) {
    NamedNodeMap all = element.getAttributes();
    Map<String, String> sorted = new TreeMap<>();
    for (int i = 0; i < all.getLength(); i++) {
      sorted.put(all.item(i).getNodeName(), all.item(i).getNodeValue());
    }
    sorted.keySet().removeAll(INCIDENTAL);
    return sorted;
  }

  private static boolean isLevelZero(Element element) {
    return element.getAttribute("subtype").equals("LevelZero");
  }

  private static Stream<Element> elements(NodeList nodes) {
    return IntStream.range(0, nodes.getLength())
        .mapToObj(nodes::item)
        .filter(Element.class::isInstance)
        .map(Element.class::cast);
  }
}
