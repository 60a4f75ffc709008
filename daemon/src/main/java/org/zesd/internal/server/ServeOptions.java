package org.zesd.internal.server;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.http.Listen;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags of {@code zesd serve}. */
public final class ServeOptions {

  enum MetricsLevel {
    BASIC,
    FULL
  }

  @Mixin public SamplingOptions sampling = new SamplingOptions();

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = ListenConverter.class,
      description = "TCP address, or none. Default: 127.0.0.1:19836.")
  @Nullable String listen;

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description =
          "Folder for zesd.sock and topology.xml. Default: /run/zesd for root, else a folder of the user's own.")
  @Nullable Path runDir;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description =
          "Folder for what outlasts a reboot. Default: /var/lib/zesd for root, or the run folder with --run-dir or --simulate.")
  @Nullable Path dataDir;

  @Option(
      names = "--jobs-log",
      paramLabel = "FILE",
      description =
          "The job log; %%h is the host. Default: /var/log/zesd-jobs.jsonl for the service, else jobs.jsonl in the data folder.")
  @Nullable Path jobsLog;

  @Mixin AccessOptions access = new AccessOptions();

  @Option(
      names = "--metrics",
      paramLabel = "basic|full",
      completionCandidates = LevelNames.class,
      description = "How many series /metrics has. Default: basic.")
  MetricsLevel metrics = MetricsLevel.BASIC;

  @Option(names = "--show-serials", description = "Serve serial numbers and asset tags.")
  boolean showSerials;

  @Option(
      names = "--show-job-owners",
      description = "Show each job's user, account and report to everybody, and in ze_job_info.")
  boolean showJobOwners;

  @Option(
      names = "--job-owner-labels",
      description = "Give ze_job_info each job's user and account, and open no report.")
  boolean jobOwnerLabels;

  @Option(
      names = "--otlp-endpoint",
      paramLabel = "URL",
      description =
          "Push to this OTLP receiver, such as http://collector:4318. Default: OTEL_EXPORTER_OTLP_ENDPOINT, or none.")
  @Nullable String otlpEndpoint;

  /** Only the commands pass it, when they start a daemon for themselves. */
  @Option(names = "--private", hidden = true)
  boolean isPrivate;

  Path runFolder() {
    return (runDir != null ? runDir : RunFolder.ofThisUser()).toAbsolutePath().normalize();
  }

  /** A trial on a simulated node must not touch the real node's books. */
  private boolean servesTheNode() {
    return runFolder().equals(RunFolder.SYSTEM) && sampling.simulate == null;
  }

  Path dataFolder() {
    Path usual = runDir == null && servesTheNode() ? DataFolder.SYSTEM : runFolder();
    return dataDir != null ? dataDir : usual;
  }

  Path jobLog() {
    Path usual =
        servesTheNode() ? Path.of("/var/log/zesd-jobs.jsonl") : dataFolder().resolve("jobs.jsonl");
    return (jobsLog != null ? Machine.onThisHost(jobsLog) : usual).toAbsolutePath().normalize();
  }

  Declaration.Exposure exposure() {
    return metrics == MetricsLevel.FULL ? Declaration.Exposure.FULL : Declaration.Exposure.BASIC;
  }

  static final class LevelNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(MetricsLevel.values()).map(Text::lower).iterator();
    }
  }

  static final class ListenConverter implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        return Listen.parse(text).map(Listen::toString).orElse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(String.valueOf(e.getMessage()));
      }
    }
  }
}
