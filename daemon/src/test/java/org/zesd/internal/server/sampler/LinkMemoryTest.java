package org.zesd.internal.server.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.zesd.internal.model.Fabric;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

class LinkMemoryTest {
  private static final Part PORT = new Part(0, List.of("1"));
  private static final Sample ID = Sample.of(Reading.PORT_ID, PORT, "own");

  private static DomainSamples read(Sample... samples) {
    return new DomainSamples(Domain.FABRIC, 0, List.of(samples), Reason.UNSUPPORTED);
  }

  @ParameterizedTest
  @CsvSource({
    "failed, false, failed",
    "disabled, false, failed",
    ", false, degraded",
    "failed, true, disabled"
  })
  void aPortThatWasUpIsJudgedByThat(String status, boolean peerIsGivenAway, String verdict) {
    LinkMemory links = new LinkMemory();
    Sample peer = Sample.of(Reading.PORT_PEER_ID, PORT, "peer");
    links.judge(read(ID, Sample.of(Reading.PORT_STATUS, PORT, "healthy"), peer), id -> false);

    DomainSamples judged =
        links.judge(
            status == null ? read(ID) : read(ID, Sample.of(Reading.PORT_STATUS, PORT, status)),
            id -> peerIsGivenAway);

    assertThat(Fabric.verdicts(judged.samples())).containsEntry(PORT, verdict);
    assertThat(judged.samples().contains(peer)).isEqualTo(!peerIsGivenAway);
  }
}
