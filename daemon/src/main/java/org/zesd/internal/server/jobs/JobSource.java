package org.zesd.internal.server.jobs;

import java.util.List;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Problem;

/**
 * A scheduler's word on which job has which device. It is asked on a thread of its own, and may
 * block.
 */
public interface JobSource {
  /**
   * The jobs, and what kept the source from telling of more.
   *
   * @param listedNanos when these jobs, and no others, were running; 0 if that is not known
   */
  record Holdings(List<Job> jobs, long listedNanos, List<Problem> problems) {
    static final Holdings NONE = new Holdings(List.of(), 0, List.of());
  }

  Job.Origin origin();

  Holdings read(List<DeviceSnapshot> devices);

  /** What the status says while {@link #read} does not return. */
  Problem silence();
}
