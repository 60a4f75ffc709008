package org.zesd.internal.sampler;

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

  /** Ends the probe and says, in words, how it ended. */
  String end();
}
