package org.zesd.internal.server.hwloc;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Subprocess;
import org.zesd.topology.Host;
import org.zesd.topology.InvalidHostException;

/** Where the host half of the topology comes from: a file, or hwloc's own lstopo. */
public final class HostSource {
  private static final Duration LSTOPO_LIMIT = Duration.ofSeconds(60);

  /** The whole node, however we are pinned, with every PCI device that a GPU may be. */
  private static final String LSTOPO =
      "lstopo-no-graphics --disallowed --allow all --filter io:important --filter pci:all"
          + " --filter bridge:all --filter misc:none --of xml";

  private HostSource() {}

  public static Host fromFile(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return parseOrConvert(in.readNBytes(Host.MAX_BYTES + 1));
    } catch (IOException e) {
      throw new Failure("cannot read the host topology " + file, e);
    } catch (InvalidHostException | Failure e) {
      throw new Failure("cannot use the host topology " + file + ": " + e.getMessage());
    }
  }

  private static Host parseOrConvert(byte[] xml) throws InvalidHostException {
    try {
      return Host.parse(xml);
    } catch (InvalidHostException e) {
      if (!e.isOfAnotherVersion()) {
        throw e;
      }
      try {
        return Host.parse(lstopo(" --if xml --input -", Host.asPlainXml(xml)));
      } catch (IOException noHwloc) {
        throw new Failure(
            String.valueOf(e.getMessage()), "or install hwloc here (hwloc-nox on Debian)");
      }
    }
  }

  public static Host fromLstopo() {
    try {
      return Host.parse(lstopo("", new byte[0]));
    } catch (IOException e) {
      throw new Failure(
          "lstopo-no-graphics gave no host topology; install hwloc (hwloc-nox on Debian) or pass --host-xml",
          e);
    } catch (InvalidHostException e) {
      throw new Failure("cannot use the output of lstopo-no-graphics: " + e.getMessage());
    }
  }

  private static byte[] lstopo(String source, byte[] input) throws IOException {
    ProcessBuilder command = new ProcessBuilder((LSTOPO + source + " -").split(" ", -1));
    Map<String, String> environment = command.environment();
    // An inherited HWLOC_XMLFILE would feed our own export back in.
    environment.keySet().retainAll(Set.of("PATH", "LD_LIBRARY_PATH"));
    // These three would load Level Zero or hold the GPU. Other vendors' backends stay on.
    environment.put("HWLOC_COMPONENTS", "-levelzero,-opencl,-gl");
    environment.put("HWLOC_PLUGINS_BLACKLIST", "hwloc_levelzero,hwloc_opencl,hwloc_gl");
    Subprocess result = Subprocess.run(command, input, LSTOPO_LIMIT, Host.MAX_BYTES + 1);
    if (result.exitCode() != 0) {
      throw new Failure(
          ("lstopo-no-graphics exited with " + result.exitCode() + " " + result.firstErrorLine())
              .strip());
    }
    return result.output().toByteArray();
  }
}
