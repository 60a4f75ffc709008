package org.zesd.internal.cli.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Report;

/**
 * Reads job logs, plain or gzipped, and gives each report once. A bad line is named and skipped.
 */
public final class JobLogs {
  private static final int MOST_NAMED = 20;
  private static final int GZIP_START = 0x1f;

  /** Takes a report. {@code where} is its file and line. */
  public interface Taker {
    void take(Report report, Supplier<String> where) throws IOException;
  }

  /**
   * A job can have a second, poorer line if its books were lost, so these wait for a better one.
   */
  private static final int MOST_HELD_BACK = 10_000;

  private record Line(Report report, String where) {}

  private final Map<String, Line> incomplete = new LinkedHashMap<>();
  private final Fingerprints seen = new Fingerprints();
  private final Predicate<Report> wanted;
  private final Taker taker;
  private long skipped;

  private JobLogs(Predicate<Report> wanted, Taker taker) {
    this.wanted = wanted;
    this.taker = taker;
  }

  /** Returns how many lines were skipped. */
  public static long read(List<Path> files, Predicate<Report> wanted, Taker taker) {
    JobLogs logs = new JobLogs(wanted, taker);
    files.forEach(logs::read);
    logs.giveTheIncomplete();
    if (logs.skipped > MOST_NAMED) {
      System.err.println("zesd: " + logs.skipped + " lines were skipped in all");
    }
    return logs.skipped;
  }

  private void read(Path file) {
    long number = 0;
    try (InputStream in = new FileInputStream(file.toFile());
        BufferedReader lines =
            new BufferedReader(new InputStreamReader(unzipped(in), UTF_8), 1 << 16)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        take(file, number, line.replace("\ufeff", ""));
      }
    } catch (EOFException | ZipException e) {
      skip(file + ":" + (number + 1), "the rest of the file is cut short or damaged");
    } catch (IOException e) {
      throw new Failure("cannot read the log " + file, e);
    }
  }

  private static InputStream unzipped(InputStream in) throws IOException {
    InputStream buffered = new BufferedInputStream(in, 1 << 16);
    buffered.mark(1);
    boolean zipped = buffered.read() == GZIP_START;
    buffered.reset();
    return zipped ? new GZIPInputStream(buffered, 1 << 16) : buffered;
  }

  private void take(Path file, long number, String text) {
    if (text.isBlank()) {
      return;
    }
    try {
      Report report = Report.parse(text.getBytes(UTF_8));
      if (!wanted.test(report)) {
        return;
      } else if (!report.isBilledInFull()) {
        holdBack(new Line(report, file + ":" + number));
      } else if (seen.add(identity(report))) {
        taker.take(report, () -> file + ":" + number);
      }
    } catch (IOException e) {
      skip(file + ":" + number, Text.cause(e));
    }
  }

  private void holdBack(Line line) {
    incomplete.merge(
        identity(line.report),
        line,
        (one, other) ->
            other.report.billedJoules().orElse(0) > one.report.billedJoules().orElse(0)
                ? other
                : one);
    if (incomplete.size() >= MOST_HELD_BACK) {
      giveTheIncomplete();
    }
  }

  private void giveTheIncomplete() {
    incomplete.forEach(
        (identity, line) -> {
          try {
            if (seen.add(identity)) {
              taker.take(line.report, line::where);
            }
          } catch (IOException e) {
            skip(line.where, Text.cause(e));
          }
        });
    incomplete.clear();
  }

  /** What the same line has in any copy of the log. Two ranks can start in one millisecond. */
  static String identity(Report report) {
    StringBuilder text = new StringBuilder();
    text.append(report.labels().jobId()).append('\n').append(report.labels().rank());
    text.append('\n').append(report.host()).append('\n');
    text.append(report.startedAt() != null ? report.startedAt() : report.writtenAt());
    for (DeviceReport device : report.devices()) {
      text.append('\n').append(device.source().card()).append(' ').append(device.source().tile());
    }
    return text.toString();
  }

  private void skip(String where, String why) {
    if (++skipped <= MOST_NAMED) {
      System.err.println(Text.printable("zesd: " + where + " is skipped: " + why));
    }
  }
}
