package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.model.Job;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.Report;

/** What earlier releases, which kept no books, have stored of the jobs that ran under them. */
final class Inheritance {
  private static final int MAX_MARK_BYTES = 256 << 10;

  private final Path jobsFolder;
  private final Map<String, Mark> marks = new HashMap<>();
  private final Map<String, Report> reports = new HashMap<>();

  Inheritance(Path jobsFolder) {
    this.jobsFolder = jobsFolder;
  }

  /** Version 1 of the file {@code jobs}: "mark" or "bill", a key and a document, with tabs. */
  void add(String line) throws IOException {
    String[] parts = line.split("\t", 3);
    if (parts.length < 3) {
      throw new IOException("it is not zesd's file of jobs");
    } else if (parts[0].equals("mark")) {
      marks.put(parts[1], Mark.parse(parts[2].getBytes(UTF_8)));
    } else {
      reports.put(parts[1], Report.parse(parts[2].getBytes(UTF_8)));
    }
  }

  /** A report that was waiting for its epilog. */
  Optional<Report> takeReport(Job job) {
    return job.isRunning() ? Optional.empty() : Optional.ofNullable(reports.remove(job.key()));
  }

  Optional<Mark> takeMark(Job job) {
    return Optional.ofNullable(marks.remove(job.key())).or(() -> markBesideItsFile(job));
  }

  /** Where the prolog of 0.1.0 left it. */
  private Optional<Mark> markBesideItsFile(Job job) {
    File file = new File(jobsFolder.toFile(), ".mark." + job.id());
    if (job.kind() != Job.Kind.PLAIN || !file.isFile()) {
      return Optional.empty();
    }
    try (InputStream in = new FileInputStream(file)) {
      return Optional.of(Mark.parse(in.readNBytes(MAX_MARK_BYTES)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
