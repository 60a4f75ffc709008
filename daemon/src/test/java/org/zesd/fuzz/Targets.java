package org.zesd.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.CRC32;
import org.zesd.internal.cli.energy.Sum;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.Uuids;
import org.zesd.internal.os.Durations;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.Report;
import org.zesd.internal.server.energy.Ledger;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.internal.wire.SampleCodec;
import org.zesd.topology.CpuSet;
import org.zesd.topology.Device;
import org.zesd.topology.Host;
import org.zesd.topology.InvalidHostException;
import org.zesd.topology.Link;
import org.zesd.topology.PciAddress;
import org.zesd.topology.Resources;
import org.zesd.topology.Topology;
import org.zesd.topology.TreeObject;

/** What must hold of each parser for any input. Whatever a target lets escape is a finding. */
public final class Targets {
  private Targets() {}

  /** Both directions of the probe's stream. */
  public static final class Frames {
    private Frames() {}

    private interface Reader<T> {
      T read(InputStream in) throws IOException;
    }

    private interface Writer<T> {
      void write(T value, OutputStream out) throws IOException;
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
      byte[] framed = ByteBuffer.allocate(4 + input.length).putInt(input.length).put(input).array();
      for (byte[] stream : List.of(input, framed)) {
        check(stream, Request::readFrom, Request::writeTo);
        // One codec for each end, so that the second reading decodes a difference from the first.
        SampleCodec reading = new SampleCodec();
        SampleCodec writing = new SampleCodec();
        for (int pass = 0; pass < 2; pass++) {
          check(
              stream,
              in -> Reply.readFrom(in, reading),
              (reply, out) -> reply.writeTo(out, writing));
        }
      }
    }

    private static <T> void check(byte[] stream, Reader<T> reader, Writer<T> writer)
        throws IOException {
      InputStream in = new ByteArrayInputStream(stream);
      T value;
      try {
        value = reader.read(in);
      } catch (ProtocolException | EOFException refused) {
        return;
      }
      assertThat(stream.length - in.available()).isEqualTo(4 + ByteBuffer.wrap(stream).getInt());
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      writer.write(value, out);
      T again = reader.read(new ByteArrayInputStream(out.toByteArray()));
      // A byte that is not UTF-8 comes back as three, and a text above 1024 bytes is cut.
      if (stream.length <= 1024 / 3 || !value.toString().contains("\ufffd")) {
        assertThat(again).isEqualTo(value);
      }
    }
  }

  /** Device ids and PCI addresses, on two cards that differ only in their PCI domain. */
  public static final class DeviceIds {
    private static final List<DeviceSnapshot> DEVICES = List.of(card(0), card(1));

    private DeviceIds() {}

    private static DeviceSnapshot card(int index) {
      PciAddress address = PciAddress.of(index, 0x18, 0, 0);
      UUID uuid = new UUID(0xabcdef + index, 0);
      Identity identity =
          new Identity(
              index,
              address,
              uuid,
              "gpu",
              0x8086,
              0x0bd6,
              false,
              List.of(Uuids.ofTile(uuid, 0), Uuids.ofTile(uuid, 1)),
              Map.of(),
              null,
              new KernelFacts(0, List.of("card" + index), null, null, "xe", "", false));
      DeviceFacts facts = new DeviceFacts("ze" + index, identity, true, Map.of());
      return new DeviceSnapshot(
          facts, null, Duration.ZERO, DeviceSnapshot.Rest.NONE, null, 0, Map.of());
    }

    private static List<String> find(String id) {
      return Ids.find(id, DEVICES).stream().map(Target::id).toList();
    }

    public static void fuzzerTestOneInput(byte[] input) {
      String id = new String(input, UTF_8);
      List<String> found = find(id);
      if (!found.isEmpty()) {
        assertThat(find(id.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT))).isEqualTo(found);
        found.forEach(each -> assertThat(find(each)).containsExactly(each));
      }
      if (found.size() > 1) {
        assertThat(id).as("only an address without its domain is ambiguous").startsWith("18:");
      }
      Optional<PciAddress> address = PciAddress.parse(id);
      if (address.isPresent()) {
        assertThat(PciAddress.parse(address.get().toString())).isEqualTo(address);
        for (DeviceSnapshot device : DEVICES) {
          if (address.get().equals(device.identity().address())) {
            assertThat(found).contains(device.id());
          }
        }
      }
    }
  }

  /** Lists of CPUs, against a second reading of the text. */
  public static final class CpuSets {
    private CpuSets() {}

    public static void fuzzerTestOneInput(byte[] input) {
      String text = new String(input, UTF_8);
      CpuSet set;
      try {
        set = CpuSet.parse(text);
      } catch (IllegalArgumentException refused) {
        assertThat(refused.getMessage()).contains("' is not a ");
        return;
      }
      BitSet expected = new BitSet();
      for (String item : text.isBlank() ? new String[0] : text.split(",", -1)) {
        String[] ends = item.strip().split("-", -1);
        expected.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
      }
      assertThat(expected.length()).isLessThanOrEqualTo(65_536);
      assertThat(set.stream().<BitSet>collect(BitSet::new, BitSet::set, BitSet::or))
          .isEqualTo(expected);
      assertThat(CpuSet.parse(set.toString())).isEqualTo(set);
    }
  }

  /** Durations, against exact arithmetic. */
  public static final class DurationFlags {
    private static final Map<String, ChronoUnit> UNITS =
        Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);

    private DurationFlags() {}

    public static void fuzzerTestOneInput(byte[] input) {
      String text = new String(input, UTF_8);
      Optional<Duration> parsed = Durations.parse(text);
      if (parsed.isPresent()) {
        long unit = UNITS.get(text.replaceAll("[^a-z]", "")).getDuration().toMillis();
        BigDecimal exact =
            new BigDecimal(text.replaceAll("[a-z]", "").strip()).multiply(BigDecimal.valueOf(unit));
        assertThat(exact.subtract(BigDecimal.valueOf(parsed.get().toMillis())).abs())
            .isLessThan(new BigDecimal("0.501"));
      }
    }
  }

  /** The ledger, with its checksum repaired so that the input reaches the accounts. */
  public static final class Ledgers {
    private static final String BOOT = "boot";

    private Ledgers() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
      byte[] bytes = input.clone();
      if (bytes.length >= 4) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, bytes.length - 4);
        ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) crc.getValue());
      }
      byte[] written = rewritten(bytes);
      if (written != null) {
        assertThat(Ledger.parse(written, BOOT).toBytes()).isEqualTo(written);
        bytes[bytes.length / 2] ^= 1;
        assertThat(rewritten(bytes)).as("a ledger with one bit flipped").isNull();
      }
    }

    private static byte[] rewritten(byte[] bytes) {
      try {
        return Ledger.parse(bytes, BOOT).toBytes();
      } catch (IOException refused) {
        return null;
      }
    }
  }

  /** Marks: whatever is accepted is written back as it was read. */
  public static final class Marks {
    private Marks() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
      byte[] written;
      try {
        written = Mark.parse(input).toJson();
      } catch (IOException refused) {
        assertThat(refused.getMessage()).isNotBlank();
        return;
      }
      assertThat(Mark.parse(written).toJson()).isEqualTo(written);
    }
  }

  /** Reports, and their sum. */
  public static final class Reports {
    private Reports() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
      Report report;
      try {
        report = Report.parse(input);
      } catch (IOException refused) {
        assertThat(refused.getMessage()).isNotBlank();
        return;
      }
      byte[] written = report.toJson();
      assertThat(Report.parse(written).toJson()).isEqualTo(written);
      try (Sum sum = new Sum(1)) {
        sum.add("input", report);
        assertThat(sum.joules()).isEqualTo(report.joules());
        assertThat(sum.isComplete()).isEqualTo(report.isComplete());
      }
    }
  }

  /** Host XML: whatever is accepted takes a device, and its export is accepted in turn. */
  public static final class Hosts {
    private static final Device CARD =
        Device.builder("ze0", "gpu", Resources.of(new UUID(1, 0)).withMemory("hbm", 2048))
            .tile(Resources.of(new UUID(1, 1)))
            .tile(Resources.of(new UUID(1, 2)))
            .pci(PciAddress.of(0, 0x18, 0, 0), 0x8086, 0x0bd6)
            .numaNode(0)
            .build();

    private Hosts() {}

    public static void fuzzerTestOneInput(byte[] input) throws InvalidHostException {
      Host host;
      try {
        host = Host.parse(input);
      } catch (InvalidHostException refused) {
        assertThat(refused.getMessage()).isNotBlank();
        return;
      }
      Topology topology =
          Topology.of(
              host.withoutSerials(), List.of(CARD), List.of(Link.between("ze0.0", "ze0.1", 2e10)));
      assertThat(named("ze0.1", topology.root())).isPositive();
      topology
          .matrices()
          .forEach(
              matrix ->
                  assertThat(matrix.values())
                      .hasSize(matrix.indexes().size() * matrix.indexes().size()));
      Host again = Host.parse(topology.toXml());
      assertThat(again.cpus()).isEqualTo(host.cpus());
      assertThat(again.locality(CARD).cpus()).isEqualTo(host.locality(CARD).cpus());
    }

    private static int named(String name, TreeObject object) {
      return (name.equals(object.attributes().get("name")) ? 1 : 0)
          + object.children().stream().mapToInt(child -> named(name, child)).sum();
    }
  }

  static byte[] resource(String name) throws IOException {
    try (InputStream in = Targets.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }
}
