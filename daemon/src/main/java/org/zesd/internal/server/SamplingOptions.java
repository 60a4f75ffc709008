package org.zesd.internal.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.os.Durations;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.sampler.Schedule;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags of {@code zesd serve} that say what is read, and how. */
public final class SamplingOptions {
  enum Init {
    AUTO,
    ZES,
    LEGACY
  }

  @Option(
      names = "--interval",
      paramLabel = "DURATION",
      converter = IntervalConverter.class,
      description = "Sampling period, from 100ms to 60s. Default: 1s.")
  Duration interval = Duration.ofSeconds(1);

  @Option(
      names = "--loader",
      paramLabel = "PATH",
      description = "The Level Zero loader. Default: libze_loader.so.1.")
  @Nullable String loader;

  @Option(
      names = "--init",
      paramLabel = "auto|zes|legacy",
      completionCandidates = InitNames.class,
      description = "How to start Sysman. Default: auto, which tries zes and then legacy.")
  Init init = Init.AUTO;

  @Option(
      names = "--host-xml",
      paramLabel = "FILE",
      description = "hwloc XML of the host. Default: run lstopo-no-graphics.")
  @Nullable Path hostXml;

  @Option(
      names = "--simulate",
      paramLabel = "NODE",
      completionCandidates = NodeNames.class,
      description = "Serve a simulated node: aurora, arc, laptop, or a node file.")
  @Nullable String simulate;

  @Option(
      names = "--disable",
      paramLabel = "DOMAIN",
      split = ",",
      converter = DomainConverter.class,
      completionCandidates = DomainNames.class,
      description = "Domains that are not read at all: ${COMPLETION-CANDIDATES}.")
  List<String> disabled = new ArrayList<>();

  @Option(
      names = "--idle-interval",
      paramLabel = "DURATION",
      converter = IntervalConverter.class,
      description =
          "Sampling period of an idle card, whoever asks. Default: it dozes until somebody does.")
  @Nullable Duration idleInterval;

  @Option(
      names = "--jobs-dir",
      paramLabel = "DIR",
      description =
          "Folder with one file for each job, named by its id and listing its devices. Default: /run/zesd-jobs.")
  Path jobsDir = Path.of("/run/zesd-jobs");

  @Option(
      names = "--kubelet-socket",
      paramLabel = "PATH",
      description =
          "Ask the kubelet which pods hold GPUs, as at /var/lib/kubelet/pod-resources/kubelet.sock.")
  @Nullable Path kubeletSocket;

  @Option(
      names = "--ignore-pods",
      paramLabel = "NAMESPACE/NAME",
      split = ",",
      description = "Pods that only watch the GPUs, and hold none. A name may end in *.")
  List<String> ignorePods = List.of();

  @Option(
      names = "--probe-socket",
      paramLabel = "PATH",
      description =
          "The socket of a socket-activated zesd probe. Default: start the probe as a child.")
  @Nullable Path probeSocket;

  @Option(
      names = "--expect-devices",
      paramLabel = "N",
      description = "Report a problem while fewer than N GPUs are up.")
  int expectedDevices;

  /** Why these flags do not fit together, if they do not. */
  public Optional<String> conflict() {
    if (probeSocket != null && (loader != null || simulate != null)) {
      return Optional.of(
          "--probe-socket excludes --loader and --simulate; give those to zesd probe");
    }
    return expectedDevices < 0
        ? Optional.of("--expect-devices cannot be negative")
        : Optional.empty();
  }

  Schedule schedule() {
    Set<Domain> domains =
        Domain.ALL.stream()
            .filter(domain -> !disabled.contains(domain.flag()))
            .collect(Collectors.toUnmodifiableSet());
    return new Schedule(
        domains,
        interval,
        idleInterval == null ? null : Collections.max(List.of(interval, idleInterval)),
        expectedDevices);
  }

  boolean usesCore() {
    return !disabled.contains("core");
  }

  List<InitMode> initModes() {
    return switch (init) {
      case AUTO -> List.of(InitMode.ZES, InitMode.LEGACY);
      case ZES -> List.of(InitMode.ZES);
      case LEGACY -> List.of(InitMode.LEGACY);
    };
  }

  static final class IntervalConverter implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return Durations.parse(text)
          .filter(period -> period.toMillis() >= 100 && period.toMillis() <= 60_000)
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + text + "' is not a duration from 100ms to 60s"));
    }
  }

  static final class NodeNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("aurora", "arc", "laptop").iterator();
    }
  }

  static final class InitNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Init.values()).map(Text::lower).iterator();
    }
  }

  static final class DomainNames implements Iterable<String> {
    static final List<String> ALL =
        Stream.concat(Domain.ALL.stream().map(Domain::flag).distinct(), Stream.of("core")).toList();

    @Override
    public Iterator<String> iterator() {
      return ALL.iterator();
    }
  }

  static final class DomainConverter implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      String name = text.strip().toLowerCase(Locale.ROOT);
      if (!DomainNames.ALL.contains(name)) {
        throw new TypeConversionException(
            "'" + text + "' is not one of " + String.join(", ", DomainNames.ALL));
      }
      return name;
    }
  }
}
