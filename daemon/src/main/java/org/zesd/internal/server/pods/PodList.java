package org.zesd.internal.server.pods;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.zesd.internal.os.Text;

/**
 * What the kubelet lists.
 *
 * @param pods how many there are, with or without GPUs
 * @param allocations the Intel GPUs that they hold
 */
record PodList(int pods, SortedSet<Allocation> allocations) {
  private static final Set<String> RESOURCES = Set.of("gpu.intel.com/i915", "gpu.intel.com/xe");
  private static final String DRA_DRIVER = "gpu.intel.com";

  /** The device plugin's id is a DRM node and the number of a share, which is no tile. */
  private static final Pattern SHARE = Pattern.compile("(card[0-9]+)-[0-9]+");

  private static final Pattern CLAIMED =
      Pattern.compile("(\\p{XDigit}{4})-(\\p{XDigit}{2})-(\\p{XDigit}{2})-([0-7])-0x\\p{XDigit}+");

  /** One device of one container. {@code pod} is NAMESPACE/NAME. */
  record Allocation(String pod, String container, String device) implements Comparable<Allocation> {
    @Override
    public int compareTo(Allocation other) {
      return toString().compareTo(other.toString());
    }
  }

  /** The numbers are those of the fields in the kubelet's podresources/v1/api.proto. */
  static PodList parse(CodedInputStream reply) throws IOException {
    List<Message> pods = Message.read(reply).all(1);
    SortedSet<Allocation> allocations = new TreeSet<>();
    for (Message pod : pods) {
      String name = pod.text(2) + "/" + pod.text(1);
      for (Message container : pod.all(3)) {
        String containerName = container.text(1);
        devicesOf(container)
            .forEach(id -> allocations.add(new Allocation(name, containerName, id)));
      }
    }
    return new PodList(pods.size(), allocations);
  }

  private static List<String> devicesOf(Message container) throws IOException {
    List<String> ids = new ArrayList<>();
    for (Message resource : container.all(2)) {
      if (RESOURCES.contains(resource.text(1))) {
        resource.texts(2).forEach(id -> ids.add(SHARE.matcher(id).replaceFirst("$1")));
      }
    }
    for (Message claim : container.all(5)) {
      for (Message entry : claim.all(4)) {
        if (entry.text(2).equals(DRA_DRIVER)) {
          ids.add(CLAIMED.matcher(entry.text(4)).replaceFirst("$1:$2:$3.$4"));
        }
      }
    }
    return ids;
  }

  /** A protobuf message's strings and inner messages, by field. */
  private record Message(Map<Integer, List<byte[]>> fields) {
    static Message read(CodedInputStream in) throws IOException {
      Map<Integer, List<byte[]>> fields = new HashMap<>();
      for (int tag; (tag = in.readTag()) != 0; ) {
        if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
          fields
              .computeIfAbsent(WireFormat.getTagFieldNumber(tag), same -> new ArrayList<>())
              .add(in.readByteArray());
        } else {
          in.skipField(tag);
        }
      }
      return new Message(fields);
    }

    List<Message> all(int field) throws IOException {
      List<Message> messages = new ArrayList<>();
      for (byte[] bytes : fields.getOrDefault(field, List.of())) {
        messages.add(read(CodedInputStream.newInstance(bytes)));
      }
      return messages;
    }

    List<String> texts(int field) {
      return fields.getOrDefault(field, List.of()).stream()
          .map(bytes -> Text.printable(new String(bytes, UTF_8)))
          .toList();
    }

    String text(int field) {
      return String.join("", texts(field));
    }
  }
}
