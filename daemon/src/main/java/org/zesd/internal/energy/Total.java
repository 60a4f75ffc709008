package org.zesd.internal.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The one total of a card or a tile, which follows a source and survives a change of source. */
final class Total {
  private String source;
  private Point ofSource;
  private Point before;
  private Point newest;

  Total(String source, Point ofSource) {
    this(source, ofSource, new Point(ofSource.nanos(), 0, 0));
  }

  private Total(String source, Point ofSource, Point newest) {
    this.source = source;
    this.ofSource = ofSource;
    this.before = newest;
    this.newest = newest;
  }

  void follow(String name, Point now) {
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

  Tally tally(String epoch) {
    return new Tally(epoch, before, newest);
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(source);
    ofSource.write(out);
    newest.write(out);
  }

  static Total read(DataInput in) throws IOException {
    return new Total(in.readUTF(), Point.read(in), Point.read(in));
  }
}
