package org.zesd.internal.server.rest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.zesd.Generated;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Text;

/** The last part of the OpenAPI file comes from the declarations of readings and health reasons. */
class ReadingSchemasTest {
  private static final String MARK = "    # ./dev refresh writes the rest of this file.\n";

  @Test
  void describeEveryReadingAsItIsDeclared() throws IOException {
    StringBuilder yaml = new StringBuilder(MARK);
    yaml.append("    HealthReason:\n      description: |\n");
    for (HealthReason reason : HealthReason.values()) {
      yaml.append(
          "        - `%s` (%s): %s\n"
              .formatted(Text.lower(reason), Text.lower(reason.state()), reason.meaning()));
    }
    yaml.append("      enum: " + Stream.of(HealthReason.values()).map(Text::lower).toList() + "\n");

    Predicate<Declaration> ofDevice = reading -> reading.group() == Group.NONE;
    Predicate<Declaration> ofTile =
        reading ->
            reading.onTiles() != null && reading.onTiles().reaches(Declaration.Exposure.REST);
    yaml.append(schema("CardAndTileValues", ofDevice.and(ofTile)));
    yaml.append(schema("CardValues", ofDevice.and(ofTile.negate())));
    for (Group group : EnumSet.complementOf(EnumSet.of(Group.NONE, Group.PROCESSES))) {
      yaml.append(schema(camelCase(group) + "Values", reading -> reading.group() == group));
    }

    Generated.assertPart(
        "daemon/src/main/resources/org/zesd/web/openapi.yaml",
        "(?s)" + Pattern.quote(MARK) + ".*",
        yaml.toString());
  }

  private static String camelCase(Group group) {
    return Pattern.compile("(?:^|_)(.)")
        .matcher(Text.lower(group))
        .replaceAll(first -> first.group(1).toUpperCase(Locale.ROOT));
  }

  private static String schema(String name, Predicate<Declaration> member) {
    List<Declaration> readings =
        Reading.ALL.stream()
            .map(Reading::declaration)
            .filter(reading -> reading.exposure().reaches(Declaration.Exposure.REST))
            .filter(member)
            .toList();
    return "    %s:\n      type: object\n      required: %s\n      properties:\n%s"
        .formatted(
            name,
            readings.stream().map(Declaration::field).toList(),
            readings.stream().map(ReadingSchemasTest::property).collect(joining()));
  }

  private static String property(Declaration reading) {
    String states = String.join(", ", reading.states());
    String type =
        switch (reading.kind()) {
          case GAUGE, COUNTER -> "type: [number, \"null\"]";
          case FLAG -> "type: [boolean, \"null\"]";
          case TEXT -> "type: [string, \"null\"]";
          case STATE -> "enum: [" + states + ", null]";
          case SET -> "type: [array, \"null\"], items: {enum: [" + states + "]}";
        };
    return "        %s: {%s, description: %s}\n"
        .formatted(reading.field(), type, new TextNode(reading.help()));
  }
}
