package org.zesd.topology;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/** An object of the hwloc tree. */
public final class TreeObject {
  private final Element element;

  TreeObject(Element element) {
    this.element = element;
  }

  /** Its XML attributes, {@code type} among them, under hwloc's names. */
  public Map<String, String> attributes() {
    return Collections.unmodifiableMap(XmlWriter.orderedAttributes(element));
  }

  /** Empty for an I/O object. */
  public CpuSet cpus() {
    return CpuSet.parseMask(element.get("cpuset"));
  }

  /** Its info keys and their values. A key can repeat. */
  public List<Map.Entry<String, String>> infos() {
    return element.children().stream()
        .filter(child -> child.name().equals("info"))
        .map(info -> Map.entry(info.get("name"), info.get("value")))
        .toList();
  }

  public List<TreeObject> children() {
    return element.objects().stream().map(TreeObject::new).toList();
  }
}
