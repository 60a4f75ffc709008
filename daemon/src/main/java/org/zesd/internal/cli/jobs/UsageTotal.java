package org.zesd.internal.cli.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Report;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/** What the reports of one user, account, partition, job or node add up to. */
final class UsageTotal {
  static final List<String> FIELDS =
      List.of(
          "jobs",
          "gpu_hours",
          "energy_joules",
          "mean_utilization_ratio",
          "reports",
          "incomplete_reports");

  private long jobs;
  private long reports;
  private long incomplete;
  private boolean hasJoules;
  private double joules;
  private double gpuSeconds;
  private double gpuSecondsWithUtilization;
  private double busyGpuSeconds;

  void add(Report report, boolean isNewJob) {
    jobs += isNewJob ? 1 : 0;
    reports++;
    incomplete += report.isBilledInFull() ? 0 : 1;
    gpuSeconds += report.billedGpuSeconds();
    for (DeviceReport device : report.devices()) {
      hasJoules |= device.billedJoules().isPresent();
      joules += device.billedJoules().orElse(0);
      OptionalDouble busy = device.activity().meanUtilization();

      double covered =
          device.gpus() * device.activity().coveredSeconds().orElse(report.seconds().orElse(0));
      gpuSecondsWithUtilization += busy.isPresent() ? covered : 0;
      busyGpuSeconds += busy.orElse(0) * covered;
    }
  }

  double joules() {
    return joules;
  }

  private @Nullable Double utilization() {
    return gpuSecondsWithUtilization > 0
        ? Math.rint(1e4 * busyGpuSeconds / gpuSecondsWithUtilization) / 1e4
        : null;
  }

  /** In the order of {@link #FIELDS}. */
  List<@Nullable Number> values() {
    List<@Nullable Number> values = new ArrayList<>();
    values.add(jobs);
    values.add(Math.rint(gpuSeconds / 3600 * 1e6) / 1e6);
    values.add(hasJoules ? Double.valueOf(Math.rint(joules * 1e3) / 1e3) : null);
    values.add(utilization());
    values.add(reports);
    values.add(incomplete);
    return values;
  }

  void addTo(Table table, String name) {
    table.add(
        name,
        Long.toString(jobs),
        String.format(Locale.ROOT, "%.2f", gpuSeconds / 3600),
        hasJoules ? String.format(Locale.ROOT, "%.3f kWh", joules / 3.6e6) : "-",
        Units.percent(Units.optional(utilization())),
        Long.toString(incomplete));
  }
}
