package org.zesd.internal.wire;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.CoreFacts;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.InitAttempt;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.model.readings.DomainSamples;

/** What the probe tells the server. */
public sealed interface Reply {
  int MAX_BYTES = 1 << 20;

  /**
   * Sent before the loader is touched, so that it arrives even if init crashes. Every release must
   * be able to read it.
   */
  record Hello(String version, long pid, boolean simulated) implements Reply {}

  /**
   * The outcome of init. The mode works if there are devices.
   *
   * @param problems why there are no devices, or why some are left out
   * @param missingLibraries those that the driver would load for these devices, and cannot
   */
  record Opened(
      InitAttempt attempt,
      List<Identity> devices,
      List<Problem> problems,
      Unlisted unlisted,
      List<String> missingLibraries)
      implements Reply {
    public static Opened nothing(InitAttempt attempt, List<Problem> problems, Unlisted unlisted) {
      return new Opened(attempt, List.of(), problems, unlisted, List.of());
    }
  }

  /** The call that is about to be made, or null when it is over. */
  record Calling(@Nullable Call call) implements Reply {}

  /** The answer to a ping. */
  record Pong(List<Call> stuck) implements Reply {}

  /** What the core API lists, or what it answered instead. */
  record CoreListed(@Nullable String failure, List<CoreFacts> devices) implements Reply {}

  /** The readings of the device at a position in the driver's list, and the time that each took. */
  record Samples(int position, List<DomainSamples> domains, List<Long> tookNanos)
      implements Reply {}

  default void writeTo(OutputStream stream, SampleCodec codec) throws IOException {
    Encoder out = new Encoder();
    if (this instanceof Hello hello) {
      out.int8('H').text(hello.version()).int64(hello.pid()).flag(hello.simulated());
    } else if (this instanceof Opened opened) {
      out.int8('O')
          .text(opened.attempt().answer())
          .optional(opened.attempt().obstacle(), Encoder::choice);
      out.list(opened.devices(), FactsCodec::writeIdentity)
          .list(opened.problems(), FactsCodec::writeProblem);
      FactsCodec.writeUnlisted(out, opened.unlisted());
      out.list(opened.missingLibraries(), Encoder::text);
    } else if (this instanceof Calling calling) {
      out.int8('A').optional(calling.call(), Call::write);
    } else if (this instanceof Pong pong) {
      out.int8('P').list(pong.stuck(), Call::write);
    } else if (this instanceof CoreListed core) {
      out.int8('C')
          .optional(core.failure(), Encoder::text)
          .list(core.devices(), FactsCodec::writeCore);
    } else if (this instanceof Samples samples) {
      codec.write(out.int8('S'), samples);
    }
    out.writeTo(stream);
  }

  static Reply readFrom(InputStream stream, SampleCodec codec) throws IOException {
    return Decoder.readFrame(
        stream,
        MAX_BYTES,
        in ->
            switch (in.int8()) {
              case 'H' -> new Hello(in.text(), in.int64(), in.flag());
              case 'O' ->
                  new Opened(
                      new InitAttempt(
                          in.text(),
                          in.optional(item -> item.choice(List.of(InitAttempt.Obstacle.values())))),
                      in.list(FactsCodec::readIdentity),
                      in.list(FactsCodec::readProblem),
                      FactsCodec.readUnlisted(in),
                      in.list(Decoder::text));
              case 'A' -> new Calling(in.optional(Call::read));
              case 'P' -> new Pong(in.list(Call::read));
              case 'C' -> new CoreListed(in.optional(Decoder::text), in.list(FactsCodec::readCore));
              case 'S' -> codec.read(in);
              default -> throw new ProtocolException("an unknown reply");
            });
  }
}
