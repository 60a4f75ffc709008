package org.zesd.internal.probe.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.zesd.internal.os.ProcessStatus;
import org.zesd.internal.os.Sysfs;

/** Who each GPU process is. That rarely changes, so it is read anew only now and then. */
public final class ProcessOwners {
  private static final long YOUNG_NANOS = Duration.ofSeconds(10).toNanos();
  private static final long STALE_NANOS = Duration.ofSeconds(30).toNanos();
  private static final int MAX_ARGUMENT_BYTES = 1024;
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final int SHORT_ID = 12;
  private static final Pattern DOCKERS_NAME = Pattern.compile(",\"Name\":\"/([\\w.-]+)\"");

  /** What is not known is "". */
  public record Owner(String uid, String command, String job, String container, String arguments) {
    public static final Owner UNKNOWN = new Owner("", "", "", "", "");
  }

  private record Known(Owner owner, String cgroups, long firstNanos, long readNanos) {}

  private final Path root;
  private final Map<Long, Known> known = new HashMap<>();

  /** {@code root} has the runtimes' folders below it. */
  public ProcessOwners(Path root) {
    this.root = root;
  }

  public void forgetAllBut(Set<Long> pids) {
    known.keySet().retainAll(pids);
  }

  public Owner of(long pid, long nanos) {
    Known old = known.get(pid);
    if (old != null
        && old.readNanos - old.firstNanos >= YOUNG_NANOS
        && nanos - old.readNanos < STALE_NANOS) {
      return old.owner;
    }
    Map<String, List<String>> status = ProcessStatus.of(Long.toString(pid));
    String cgroups = read(Path.of("/proc/" + pid + "/cgroup"), MAX_FILE_BYTES);
    Owner where =
        old != null && old.cgroups.equals(cgroups)
            ? old.owner
            : CgroupOwner.of(cgroups).map(this::named).orElse(Owner.UNKNOWN);
    Owner owner =
        new Owner(
            status.getOrDefault("Uid", List.of("")).get(0),
            status.getOrDefault("Name", List.of("")).get(0),
            where.job,
            where.container,
            read(Path.of("/proc/" + pid + "/cmdline"), MAX_ARGUMENT_BYTES));
    known.put(pid, new Known(owner, cgroups, old == null ? nanos : old.firstNanos, nanos));
    return owner;
  }

  Owner named(CgroupOwner owner) {
    String id = owner.name();
    Optional<String> name =
        switch (owner.kind()) {
          case JOB, SERVICE -> Optional.of(id);
          case POD -> pod(id);
          case DOCKER ->
              lastMatch(DOCKERS_NAME, "var/lib/docker/containers/" + id + "/config.v2.json");
          case PODMAN ->
              lastMatch(
                  Pattern.compile("\"id\":\"" + id + "\",\"names\":\\[\"([\\w.-]+)\""),
                  "var/lib/containers/storage/overlay-containers/containers.json");
        };
    boolean isJob = owner.kind() == CgroupOwner.Kind.JOB;
    return new Owner(
        "",
        "",
        isJob || owner.kind() == CgroupOwner.Kind.POD ? name.orElse("") : "",
        isJob ? "" : name.orElseGet(() -> id.substring(0, SHORT_ID)),
        "");
  }

  /** The kubelet names a pod's folder of logs NAMESPACE_NAME_UID. */
  private Optional<String> pod(String uid) {
    return Sysfs.list(root.resolve("var/log/pods")).stream()
        .map(folder -> folder.split("_", -1))
        .filter(parts -> parts.length == 3 && parts[2].equals(uid))
        .map(parts -> parts[0] + "/" + parts[1])
        .findAny();
  }

  /** The probe has no JSON library. Quotes inside a value are escaped, so none passes for a key. */
  private Optional<String> lastMatch(Pattern name, String file) {
    return name.matcher(read(root.resolve(file), MAX_FILE_BYTES))
        .results()
        .map(found -> found.group(1))
        .reduce((earlier, later) -> later);
  }

  private static String read(Path file, int most) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readNBytes(most), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }
}
