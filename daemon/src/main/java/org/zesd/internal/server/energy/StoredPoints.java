package org.zesd.internal.server.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.zesd.internal.model.EnergyPoint;

/** A point as the ledger holds it. */
final class StoredPoints {
  private StoredPoints() {}

  static void write(DataOutput out, EnergyPoint point) throws IOException {
    out.writeLong(point.nanos());
    out.writeDouble(point.joules());
    out.writeDouble(point.unmeasuredSeconds());
  }

  static EnergyPoint read(DataInput in) throws IOException {
    return new EnergyPoint(in.readLong(), Ledger.readAmount(in), Ledger.readAmount(in));
  }
}
