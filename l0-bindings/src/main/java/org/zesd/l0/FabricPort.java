package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** One end of a link between GPUs, such as Xe Link. */
public final class FabricPort {
  private static final Struct PROPERTIES =
      Struct.typed(
          "zes_fabric_port_properties_t", 328, "ZES_STRUCTURE_TYPE_FABRIC_PORT_PROPERTIES", 0x6);
  private static final Struct.Member MODEL = PROPERTIES.member("model", 16, 256);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 272, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 276, 4);
  private static final Struct.Member FABRIC = PROPERTIES.member("portId.fabricId", 280, 4);
  private static final Struct.Member ATTACH = PROPERTIES.member("portId.attachId", 284, 4);
  private static final Struct.Member NUMBER = PROPERTIES.member("portId.portNumber", 288, 1);

  private static final Struct STATE =
      Struct.typed("zes_fabric_port_state_t", 72, "ZES_STRUCTURE_TYPE_FABRIC_PORT_STATE", 0x19);
  private static final Struct.Member STATUS = STATE.member("status", 16, 4);
  private static final Struct.Member PEER_FABRIC = STATE.member("remotePortId.fabricId", 28, 4);
  private static final Struct.Member PEER_ATTACH = STATE.member("remotePortId.attachId", 32, 4);
  private static final Struct.Member PEER_NUMBER = STATE.member("remotePortId.portNumber", 36, 1);
  private static final Struct.Member BIT_RATE = STATE.member("rxSpeed.bitRate", 40, 8);
  private static final Struct.Member LANES = STATE.member("rxSpeed.width", 48, 4);

  private static final Struct THROUGHPUT = Struct.plain("zes_fabric_port_throughput_t", 24);
  private static final Struct.Member TIMESTAMP = THROUGHPUT.member("timestamp", 0, 8);
  private static final Struct.Member RECEIVED = THROUGHPUT.member("rxCounter", 8, 8);
  private static final Struct.Member SENT = THROUGHPUT.member("txCounter", 16, 8);

  private static final Struct ERRORS =
      Struct.typed(
          "zes_fabric_port_error_counters_t",
          48,
          "ZES_STRUCTURE_TYPE_FABRIC_PORT_ERROR_COUNTERS",
          0x2a);
  private static final Struct.Member FAILURES = ERRORS.member("linkFailureCount", 16, 8);
  private static final Struct.Member COMMUNICATION_ERRORS =
      ERRORS.member("fwCommErrorCount", 24, 8);
  private static final Struct.Member FIRMWARE_ERRORS = ERRORS.member("fwErrorCount", 32, 8);
  private static final Struct.Member DEGRADES = ERRORS.member("linkDegradeCount", 40, 8);

  private static final Enumeration STATUSES =
      new Enumeration("ZES_FABRIC_PORT_STATUS_")
          .with(1, "HEALTHY", "DEGRADED", "FAILED", "DISABLED");

  /**
   * Intel's driver registers its netlink family with libnl for each request, and libnl has one list
   * for the process. Of two requests at once, even for different devices, one fails.
   */
  static final Object NETLINK = new Object();

  private final Caller caller;
  private final Pointer handle;
  private final StructCopy properties;

  /** A port's peer hardly ever changes, so its name is made only when it does. */
  private volatile Peer peer = new Peer(0, 0, 0, Optional.empty());

  private record Peer(int fabric, int attach, int number, Optional<String> id) {}

  FabricPort(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.properties = caller.read("zesFabricPortGetProperties", handle, PROPERTIES);
  }

  public OptionalInt tile() {
    return properties.tile(ON_TILE, TILE);
  }

  /** The number of the port on its tile. */
  public int number() {
    return properties.integer(NUMBER);
  }

  public Optional<String> model() {
    return properties.text(MODEL);
  }

  /** Unique in the fabric, and equal to the {@link State#peerId} of the port at the other end. */
  public String id() {
    return id(properties.integer(FABRIC), properties.integer(ATTACH), number());
  }

  public State state() throws LevelZeroException {
    StructCopy data = askTheFabric("zesFabricPortGetState", STATE);
    return new State(
        data,
        peerId(data.integer(PEER_FABRIC), data.integer(PEER_ATTACH), data.integer(PEER_NUMBER)));
  }

  private Optional<String> peerId(int fabric, int attach, int number) {
    Peer known = peer;
    if (fabric != known.fabric() || attach != known.attach() || number != known.number()) {
      // The driver leaves the zeroed struct alone when it knows no peer.
      boolean none = (fabric | attach | number) == 0;
      known =
          new Peer(
              fabric,
              attach,
              number,
              none ? Optional.empty() : Optional.of(id(fabric, attach, number)));
      peer = known;
    }
    return known.id();
  }

  public Traffic traffic() throws LevelZeroException {
    return traffic(askTheFabric("zesFabricPortGetThroughput", THROUGHPUT));
  }

  static Map<FabricPort, Traffic> trafficOf(Caller caller, Pointer device, List<FabricPort> ports)
      throws LevelZeroException {
    List<Pointer> handles = ports.stream().map(port -> port.handle).toList();
    List<StructCopy> answers;
    synchronized (NETLINK) {
      answers = caller.readEach("zesFabricPortGetMultiPortThroughput", device, handles, THROUGHPUT);
    }
    Map<FabricPort, Traffic> byPort = new LinkedHashMap<>();
    for (int i = 0; i < ports.size(); i++) {
      byPort.put(ports.get(i), traffic(answers.get(i)));
    }
    return byPort;
  }

  private static Traffic traffic(StructCopy data) {
    return new Traffic(data, RECEIVED, SENT, TIMESTAMP, OptionalLong.empty());
  }

  public Errors errors() throws LevelZeroException {
    return new Errors(caller.read("zesFabricPortGetFabricErrorCounters", handle, ERRORS));
  }

  private StructCopy askTheFabric(String function, Struct struct) throws LevelZeroException {
    synchronized (NETLINK) {
      return caller.read(function, handle, struct);
    }
  }

  private static String id(int fabric, int attach, int number) {
    return Integer.toUnsignedString(fabric) + "." + Integer.toUnsignedString(attach) + "." + number;
  }

  /** The port at one moment. */
  public static final class State {
    private final StructCopy data;

    private final Optional<String> peerId;

    private State(StructCopy data, Optional<String> peerId) {
      this.data = data;
      this.peerId = peerId;
    }

    /** {@code healthy}, {@code degraded}, {@code failed}, {@code disabled} or {@code unknown}. */
    public String status() {
      return STATUSES.nameOf(data.integer(STATUS));
    }

    public Optional<String> peerId() {
      return peerId;
    }

    /** Per lane, although the header calls it the sum over all lanes. */
    public OptionalLong laneBitsPerSecond() {
      return data.positive(BIT_RATE);
    }

    public OptionalLong lanes() {
      return data.positive(LANES);
    }
  }

  /** What has gone wrong with the port so far. */
  public static final class Errors {
    private final StructCopy data;

    private Errors(StructCopy data) {
      this.data = data;
    }

    public long linkFailures() {
      return data.number(FAILURES);
    }

    public long linkDegrades() {
      return data.number(DEGRADES);
    }

    /** Of the whole tile, as is the next: each of its ports repeats them. */
    public long firmwareErrors() {
      return data.number(FIRMWARE_ERRORS);
    }

    public long firmwareCommunicationErrors() {
      return data.number(COMMUNICATION_ERRORS);
    }
  }
}
