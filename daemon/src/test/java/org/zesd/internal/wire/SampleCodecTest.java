package org.zesd.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.zesd.internal.model.readings.Reading.FIRMWARE_VERSION;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

class SampleCodecTest {
  private final SampleCodec writing = new SampleCodec();
  private final SampleCodec reading = new SampleCodec();

  @Test
  void everyKindOfChangeArrives() throws IOException {
    for (List<Sample> samples :
        List.of(
            List.of(version("GFX", "1"), version("ROM", "1")),
            List.of(version("GFX", "1"), version("ROM", "2")),
            List.of(
                Sample.absent(FIRMWARE_VERSION, part("GFX"), Reason.FAILED), version("ROM", "2")),
            List.of(version("ROM", "2")),
            List.of(version("ROM", "2"), version("GFX", "3")))) {
      assertThat(send(0, samples)).isEqualTo(samples);
      assertThat(send(1, List.of(version("GFX", "other card"))))
          .containsExactly(version("GFX", "other card"));
    }
  }

  @Test
  void aSeriesThatTheDriverNamesTwiceArrivesOnceEachTime() throws IOException {
    for (int round = 0; round < 2; round++) {
      assertThat(send(0, List.of(version("GFX", "1"), version("GFX", "2"))))
          .containsExactly(version("GFX", "2"));
    }
  }

  private List<Sample> send(int position, List<Sample> samples) throws IOException {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    new Reply.Samples(
            position,
            List.of(new DomainSamples(Domain.FIRMWARE, 0, samples, Reason.UNSUPPORTED)),
            List.of(0L))
        .writeTo(stream, writing);
    Reply reply = Reply.readFrom(new ByteArrayInputStream(stream.toByteArray()), reading);
    return ((Reply.Samples) reply).domains().get(0).samples();
  }

  private static Sample version(String name, String version) {
    return Sample.of(FIRMWARE_VERSION, part(name), version);
  }

  private static Part part(String name) {
    return Part.of(OptionalInt.empty(), name);
  }
}
