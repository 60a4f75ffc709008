package org.zesd.internal.probe.readers;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.FabricPort;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;
import org.zesd.l0.Traffic;

/** Fabric ports: their state, their traffic and their errors. Each request goes to a firmware. */
final class FabricReader {
  /** A port that is switched off is asked once in this many rounds whether it still is. */
  private static final int DISABLED_CADENCE = 2;

  private final SysmanDevice device;
  private final Handles<Port> ports;

  /** A port, and the samples of it that never change or are kept while it is switched off. */
  private static final class Port {
    final FabricPort handle;
    final Part part;
    final List<Sample> facts = new ArrayList<>();
    FabricPort.@Nullable State disabled;
    @Nullable Traffic traffic;

    Port(FabricPort handle) {
      this.handle = handle;
      this.part = Part.of(handle.tile(), Integer.toString(handle.number()));
      facts.add(Sample.of(Reading.PORT_ID, part, handle.id()));
      handle.model().ifPresent(model -> facts.add(Sample.of(Reading.PORT_MODEL, part, model)));
    }

    FabricPort.State state(long round) throws LevelZeroException {
      if (disabled != null && round % DISABLED_CADENCE != 0) {
        return disabled;
      }
      disabled = null;
      FabricPort.State state = handle.state();
      disabled = state.status().equals("disabled") ? state : null;
      return state;
    }

    boolean needsTraffic() {
      return disabled == null || traffic == null;
    }

    /** Takes what the call for all ports gave, which has no time for a port that it missed. */
    Traffic traffic(@Nullable Traffic withOthers) throws LevelZeroException {
      if (disabled != null && traffic != null) {
        return traffic;
      }
      Traffic now =
          withOthers != null && withOthers.timestamp() != 0 ? withOthers : handle.traffic();
      traffic = disabled != null ? now : null;
      return now;
    }
  }

  FabricReader(SysmanDevice device) {
    this.device = device;
    ports = new Handles<>(() -> device.fabricPorts().stream().map(Port::new).toList());
  }

  void readStates(SampleCollector samples) throws LevelZeroException {
    for (Port port : ports.get()) {
      samples.addAll(port.facts);
      try {
        addState(samples, port.part, port.state(samples.round()));
      } catch (LevelZeroException e) {
        samples.failed(
            e, port.part, Reading.PORT_STATUS, Reading.PORT_LANES, Reading.PORT_BANDWIDTH);
      }
    }
  }

  void readTraffic(SampleCollector samples) throws LevelZeroException {
    Map<FabricPort, Traffic> together = trafficInOneRequest(ports.get());
    for (Port port : ports.get()) {
      try {
        addTraffic(samples, port.part, port.traffic(together.get(port.handle)));
      } catch (LevelZeroException e) {
        samples.failed(e, port.part, Reading.PORT_RECEIVED, Reading.PORT_SENT);
      }
    }
  }

  /** Empty if the loader, the driver or the kernel cannot; each port is then asked by itself. */
  private Map<FabricPort, Traffic> trafficInOneRequest(List<Port> all) {
    try {
      return device.fabricTraffic(
          all.stream().filter(Port::needsTraffic).map(port -> port.handle).toList());
    } catch (LevelZeroException e) {
      return Map.of();
    }
  }

  void readErrors(SampleCollector samples) throws LevelZeroException {
    Set<Integer> tiles = new HashSet<>();
    for (Port port : ports.get()) {
      // Every port repeats its tile's firmware errors, which a sum must count once.
      boolean first = tiles.add(port.part.tile());
      try {
        FabricPort.Errors errors = port.handle.errors();
        samples.add(Reading.PORT_FAILURES, port.part, (double) errors.linkFailures());
        samples.add(Reading.PORT_DEGRADES, port.part, (double) errors.linkDegrades());
        if (first) {
          samples.add(
              Reading.PORT_FIRMWARE_ERRORS,
              port.part,
              (double) (errors.firmwareErrors() + errors.firmwareCommunicationErrors()));
        }
      } catch (LevelZeroException e) {
        samples.failed(
            e,
            port.part,
            Reading.PORT_FAILURES,
            Reading.PORT_DEGRADES,
            Reading.PORT_FIRMWARE_ERRORS);
      }
    }
  }

  private static void addTraffic(SampleCollector samples, Part part, Traffic traffic) {
    if (traffic.timestamp() != 0) {
      samples.add(Reading.PORT_RECEIVED, part, traffic.inBytes());
      samples.add(Reading.PORT_SENT, part, traffic.outBytes());
    }
  }

  private static void addState(SampleCollector samples, Part part, FabricPort.State state) {
    String status = state.status();
    if (status.equals("unknown")) {
      return;
    }
    samples.add(Reading.PORT_STATUS, part, status);
    if (state.peerId().isPresent()) {
      samples.add(Reading.PORT_PEER_ID, part, state.peerId().get());
    }
    if (status.equals("failed") || status.equals("disabled")) {
      samples.add(Reading.PORT_LANES, part, 0);
      samples.add(Reading.PORT_BANDWIDTH, part, 0);
    } else if (state.lanes().isPresent()) {
      double lanes = (double) state.lanes().getAsLong();
      samples.add(Reading.PORT_LANES, part, lanes);
      OptionalLong rate = state.laneBitsPerSecond();
      if (rate.isPresent()) {
        samples.add(Reading.PORT_BANDWIDTH, part, (double) rate.getAsLong() * lanes / Byte.SIZE);
      }
    }
  }
}
