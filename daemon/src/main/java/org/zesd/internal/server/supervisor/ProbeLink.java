package org.zesd.internal.server.supervisor;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A byte stream to one fresh probe, and the means to end it. */
public interface ProbeLink {
  /** Opens a link to a new probe each time. */
  interface Opener {
    ProbeLink open() throws IOException;
  }

  InputStream replies();

  OutputStream requests();

  /** Tells the probe to end, as forcefully as we can. Its replies end when it has. */
  void stop();

  /** Frees the link of a probe whose replies have ended, and says in words how it ended. */
  String release();
}
