package org.zesd.internal.cli.check;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;

/** The file of {@code zesd check --save}. */
record SavedNode(String format, int formatVersion, List<Setup> cards) {
  private static final String FORMAT = "zesd-check";
  private static final int MAX_BYTES = 1 << 20;

  static List<Setup> read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      SavedNode saved = JsonReader.read(in.readNBytes(MAX_BYTES), SavedNode.class);
      if (!saved.format.equals(FORMAT) || saved.formatVersion != 1 || saved.cards.isEmpty()) {
        throw new IOException("it is no file of zesd check --save, version 1");
      } else if (saved.cards.stream().anyMatch(card -> card.traits().containsValue(null))) {
        throw JsonFields.wrong("traits");
      }
      for (Setup card : saved.cards) {
        for (String trait : card.traits().keySet()) {
          if (!Setup.isTrait(trait)) {
            throw new IOException("it has the unknown trait \"" + trait + "\"");
          }
        }
      }
      return saved.cards;
    } catch (IOException e) {
      throw new Failure("cannot read " + file, e);
    }
  }

  static void write(Path file, List<Setup> cards) {
    byte[] text =
        JsonWriter.document(
            json ->
                json.field("format", FORMAT)
                    .field("format_version", 1)
                    .objects(
                        "cards",
                        cards,
                        card ->
                            json.field("bdf", card.bdf())
                                .field("model", card.model())
                                .field("traits", card.traits())));
    try {
      Files.write(file, text);
    } catch (IOException e) {
      throw new Failure("cannot write " + file, e);
    }
  }
}
