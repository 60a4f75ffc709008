package org.zesd.internal.server.rest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Text;

/** Writes the declared readings of one part: each a value, or null with a reason. */
final class ReadingsJson {
  private static final Map<Group, List<Reading>> BY_GROUP =
      Reading.ALL.stream()
          .filter(reading -> reading.declaration().exposure().reaches(Declaration.Exposure.REST))
          .collect(Collectors.groupingBy(reading -> reading.declaration().group()));

  private final JsonWriter json;
  private final DeviceReadings readings;
  private final Map<String, Reason> unavailable = new LinkedHashMap<>();

  ReadingsJson(JsonWriter json, DeviceReadings readings) {
    this.json = json;
    this.readings = readings;
  }

  ReadingsJson values(Group group, Part part) {
    for (Reading reading : BY_GROUP.getOrDefault(group, List.of())) {
      Declaration declared = reading.declaration();
      if (declared.reaches(Declaration.Exposure.REST, part)) {
        Sample sample = readings.get(reading, part);
        if (sample.reason() != null) {
          json.field(declared.field(), null);
          unavailable.put(declared.field(), sample.reason());
        } else {
          json.field(
              declared.field(),
              switch (declared.kind()) {
                case GAUGE, COUNTER -> sample.number();
                case FLAG -> sample.number() != 0;
                case SET -> sample.members();
                case STATE, TEXT -> sample.text();
              });
        }
      }
    }
    return this;
  }

  /** One array for each group: the members on this card or tile. Null if the device has none. */
  ReadingsJson groups(Part owner) {
    for (Group group : Group.values()) {
      List<Reading> declared = BY_GROUP.get(group);
      if (group == Group.NONE || declared == null) {
        continue;
      }
      Set<Part> parts = readings.parts(group);
      if (parts.isEmpty()) {
        json.field(Text.lower(group), null);
        unavailable.put(Text.lower(group), readings.whyNone(declared.get(0).domain()));
      } else {
        json.objects(
            Text.lower(group),
            parts.stream().filter(part -> part.tile() == owner.tile()).toList(),
            part -> member(group, part));
      }
    }
    return this;
  }

  private void member(Group group, Part part) {
    for (int i = 0; i < group.labels().size(); i++) {
      String label = part.labels().get(i);
      json.field(group.labels().get(i), group.isNumbered() ? Integer.valueOf(label) : label);
    }
    new ReadingsJson(json, readings).values(group, part).end();
  }

  void end() {
    json.object("unavailable", reasons -> unavailable.forEach(reasons::field));
  }
}
