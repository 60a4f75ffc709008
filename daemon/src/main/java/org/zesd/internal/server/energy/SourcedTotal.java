package org.zesd.internal.server.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.zesd.internal.model.EnergyPoint;
import org.zesd.internal.model.EnergyTotal;

/** The one total of a card or a tile, which follows a source and survives a change of source. */
final class SourcedTotal {
  private String source;
  private EnergyPoint ofSource;
  private EnergyPoint before;
  private EnergyPoint newest;

  SourcedTotal(String source, EnergyPoint ofSource) {
    this(source, ofSource, new EnergyPoint(ofSource.nanos(), 0, 0));
  }

  private SourcedTotal(String source, EnergyPoint ofSource, EnergyPoint newest) {
    this.source = source;
    this.ofSource = ofSource;
    this.before = newest;
    this.newest = newest;
  }

  void follow(String name, EnergyPoint now) {
    if (now.nanos() - newest.nanos() <= 0) {
      return;
    }
    before = newest;
    newest =
        name.equals(source)
            ? newest.plus(
                now.nanos(),
                now.joules() - ofSource.joules(),
                now.unmeasuredSeconds() - ofSource.unmeasuredSeconds())
            : newest.unmeasuredUntil(now.nanos());
    source = name;
    ofSource = now;
  }

  EnergyTotal tally(String epoch) {
    return new EnergyTotal(epoch, before, newest);
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(source);
    StoredPoints.write(out, ofSource);
    StoredPoints.write(out, newest);
  }

  static SourcedTotal read(DataInput in) throws IOException {
    return new SourcedTotal(in.readUTF(), StoredPoints.read(in), StoredPoints.read(in));
  }
}
