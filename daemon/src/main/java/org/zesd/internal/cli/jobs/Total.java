package org.zesd.internal.cli.jobs;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Activity;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Findings;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Throttling;

/** What some reports add up to. Every command that adds reports uses it. */
public final class Total {
  private static final double HOUR = 3600;

  long jobs;
  private long reports;
  private long incomplete;
  private long gpus;
  private long idleGpus;
  private long uncorrectableErrors;
  private double gpuSeconds;
  private double idleGpuSeconds;
  private double gpuSecondsWithUtilization;
  private double busyGpuSeconds;
  private double throttledGpuSeconds;

  /** These two are negative while they are unknown. */
  private double joules = -1;

  private double peakBytes = -1;

  private boolean knowsThrottling;
  private boolean knowsErrors;

  public static Total of(Report report) {
    Total total = new Total();
    total.reports = 1;
    total.incomplete = report.isBilledInFull() ? 0 : 1;
    total.joules = report.billedJoules().orElse(-1);
    total.gpuSeconds = report.billedGpuSeconds();
    report.devices().forEach(device -> total.add(report, device));
    return total;
  }

  private void add(Report report, DeviceReport device) {
    Activity activity = device.activity();
    double held = report.billedGpuSeconds(device);
    double seconds = report.seconds().orElse(0);
    gpus += device.gpus() > 0 ? 1 : 0;
    if (report.isIdle(device)) {
      idleGpus++;
      idleGpuSeconds += held;
    } else if (seconds > 0 && activity.isAtWork()) {
      throttledGpuSeconds += held * activity.throttling().seconds().orElse(0) / seconds;
    }
    double covered =
        activity.meanUtilization().isPresent()
            ? device.gpus() * activity.coveredSeconds().orElse(seconds)
            : 0;
    gpuSecondsWithUtilization += covered;
    busyGpuSeconds += activity.meanUtilization().orElse(0) * covered;
    peakBytes = Math.max(peakBytes, activity.peakMemoryBytes().orElse(-1));
    uncorrectableErrors += Math.round(activity.errors("uncorrectable"));
    knowsThrottling |= activity.throttling().seconds().isPresent();
    knowsErrors |= activity.errors() != null;
  }

  public void add(Total other) {
    reports += other.reports;
    knowsThrottling |= other.knowsThrottling;
    knowsErrors |= other.knowsErrors;
    incomplete += other.incomplete;
    gpus += other.gpus;
    idleGpus += other.idleGpus;
    uncorrectableErrors += other.uncorrectableErrors;
    gpuSeconds += other.gpuSeconds;
    idleGpuSeconds += other.idleGpuSeconds;
    gpuSecondsWithUtilization += other.gpuSecondsWithUtilization;
    busyGpuSeconds += other.busyGpuSeconds;
    throttledGpuSeconds += other.throttledGpuSeconds;
    joules = joules < 0 ? other.joules : joules + Math.max(0, other.joules);
    peakBytes = Math.max(peakBytes, other.peakBytes);
  }

  public OptionalDouble get(Column column) {
    return switch (column) {
      case JOBS -> OptionalDouble.of((double) jobs);
      case GPU_HOURS -> rounded(gpuSeconds / HOUR, 1e6);
      case ENERGY_JOULES -> rounded(joules, 1e3);
      case MEAN_UTILIZATION_RATIO -> rounded(busyGpuSeconds / gpuSecondsWithUtilization, 1e4);
      case REPORTS -> OptionalDouble.of((double) reports);
      case INCOMPLETE_REPORTS -> OptionalDouble.of((double) incomplete);
      case IDLE_GPU_HOURS -> rounded(idleGpuSeconds / HOUR, 1e6);
      case PEAK_MEMORY_USED_BYTES -> rounded(peakBytes, 1);
    };
  }

  private static OptionalDouble rounded(double value, double steps) {
    return value >= 0
        ? OptionalDouble.of(Math.rint(value * steps) / steps)
        : OptionalDouble.empty();
  }

  long reports() {
    return reports;
  }

  long gpus() {
    return gpus;
  }

  boolean isComplete() {
    return incomplete == 0;
  }

  /** All the figures of one job, by their names. */
  public Map<String, OptionalDouble> figures() {
    Map<String, OptionalDouble> figures = new LinkedHashMap<>();
    Stream.of(Column.values())
        .filter(column -> column != Column.JOBS)
        .forEach(column -> figures.put(Text.lower(column), get(column)));
    figures.put("gpus", OptionalDouble.of((double) gpus));
    figures.put("idle_gpus", rounded(gpuSecondsWithUtilization > 0 ? (double) idleGpus : -1, 1));
    figures.put(
        "throttled_ratio", rounded(knowsThrottling ? throttledGpuSeconds / gpuSeconds : -1, 1e4));
    figures.put(
        "uncorrectable_errors", rounded(knowsErrors ? (double) uncorrectableErrors : -1, 1));
    return figures;
  }

  /** The reverse of {@link #figures}. */
  static Total of(Map<String, Double> figures) {
    ToDoubleFunction<String> number = name -> figures.getOrDefault(name, 0.0);
    Total total = new Total();
    total.reports = Math.round(number.applyAsDouble("reports"));
    total.incomplete = Math.round(number.applyAsDouble("incomplete_reports"));
    total.gpus = Math.round(number.applyAsDouble("gpus"));
    total.idleGpus = Math.round(number.applyAsDouble("idle_gpus"));
    total.uncorrectableErrors = Math.round(number.applyAsDouble("uncorrectable_errors"));
    total.gpuSeconds = HOUR * number.applyAsDouble("gpu_hours");
    total.idleGpuSeconds = HOUR * number.applyAsDouble("idle_gpu_hours");
    total.gpuSecondsWithUtilization =
        figures.containsKey("mean_utilization_ratio") ? total.gpuSeconds : 0;
    total.busyGpuSeconds = total.gpuSeconds * number.applyAsDouble("mean_utilization_ratio");
    total.throttledGpuSeconds = total.gpuSeconds * number.applyAsDouble("throttled_ratio");
    total.knowsThrottling = figures.containsKey("throttled_ratio");
    total.knowsErrors = figures.containsKey("uncorrectable_errors");
    total.joules = figures.getOrDefault("energy_joules", -1.0);
    total.peakBytes = figures.getOrDefault("peak_memory_used_bytes", -1.0);
    return total;
  }

  /** As far as a total can tell, without the devices. */
  Stream<String> findings() {
    OptionalDouble none = OptionalDouble.empty();
    return Stream.of(
            Findings.throttled(
                "Its GPUs were",
                new Throttling(OptionalDouble.of(throttledGpuSeconds), none, none, none),
                gpuSeconds),
            Findings.uncorrectable("Its GPUs", (double) uncorrectableErrors),
            Findings.idle(idleGpus, gpus, true))
        .flatMap(Optional::stream);
  }
}
