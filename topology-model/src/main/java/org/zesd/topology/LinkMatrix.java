package org.zesd.topology;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** hwloc's XeLinkBandwidth matrix, in true MB/s: each card, followed by its tiles. */
final class LinkMatrix {
  /** What hwloc puts between the parts of one card. */
  private static final long WITHIN_A_CARD = 1_000_000;

  /** Given by the system, and means bandwidth. */
  private static final String KIND = "9";

  private final Map<String, Integer> rowOfId = new HashMap<>();
  private final List<Integer> cardOfRow = new ArrayList<>();
  private final List<String> objectIndexes = new ArrayList<>();

  /** Adds a row. {@code cardId} is its own id, or that of a card that was added before. */
  void add(String id, String cardId, String objectIndex) {
    rowOfId.put(id, objectIndexes.size());
    cardOfRow.add(requireNonNull(rowOfId.get(cardId)));
    objectIndexes.add(objectIndex);
  }

  /** Gives nothing if no link joins two of the rows. */
  Optional<Element> toElement(List<Link> links) {
    int size = objectIndexes.size();
    double[][] bytes = new double[size][size];
    boolean linked = false;
    for (Link link : links) {
      Integer a = rowOfId.get(link.a());
      Integer b = rowOfId.get(link.b());
      if (a != null && b != null && !cardOfRow.get(a).equals(cardOfRow.get(b))) {
        linked = true;
        addBothWays(bytes, cardOfRow.get(a), cardOfRow.get(b), link);
        if (isTile(a) && isTile(b)) {
          addBothWays(bytes, a, b, link);
        }
      }
    }
    if (!linked) {
      return Optional.empty();
    }
    StringJoiner values = new StringJoiner(" ");
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        boolean sameCard = cardOfRow.get(row).equals(cardOfRow.get(column));
        values.add(Long.toString(sameCard ? WITHIN_A_CARD : (long) (bytes[row][column] / 1e6)));
      }
    }
    return Optional.of(
        Element.of(
                "distances2",
                "type",
                "OSDev",
                "nbobjs",
                Integer.toString(size),
                "kind",
                KIND,
                "name",
                "XeLinkBandwidth",
                "indexing",
                "gp")
            .withChildren(
                List.of(
                    numbers("indexes", String.join(" ", objectIndexes)),
                    numbers("u64values", values.toString()))));
  }

  private boolean isTile(int row) {
    return cardOfRow.get(row) != row;
  }

  private static void addBothWays(double[][] bytes, int a, int b, Link link) {
    bytes[a][b] += link.bytesPerSecond();
    bytes[b][a] += link.bytesPerSecond();
  }

  private static Element numbers(String name, String text) {
    return new Element(name, List.of(), List.of(), text);
  }
}
