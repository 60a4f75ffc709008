package org.zesd.internal.server.http;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.nio.file.attribute.UserPrincipal;
import java.util.OptionalLong;
import jdk.net.ExtendedSocketOptions;
import org.eclipse.jetty.io.EndPoint;

/** Who is at the other end of the Unix socket, by the kernel's word. */
final class Peers {
  /** Java shows the number only as the hash code. That is checked once: a lookup can block. */
  private static final boolean HASH_IS_UID = hashIsUid(54_321);

  private Peers() {}

  private static boolean hashIsUid(int uid) {
    try {
      return FileSystems.getDefault()
              .getUserPrincipalLookupService()
              .lookupPrincipalByName(Integer.toString(uid))
              .hashCode()
          == uid;
    } catch (IOException e) {
      return false;
    }
  }

  /** Empty on TCP, and whenever the user cannot be told for sure. */
  static OptionalLong uid(EndPoint connection) {
    try {
      if (connection.getTransport() instanceof SocketChannel channel
          && channel.supportedOptions().contains(ExtendedSocketOptions.SO_PEERCRED)) {
        UserPrincipal user = channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user();
        return HASH_IS_UID
            ? OptionalLong.of(Integer.toUnsignedLong(user.hashCode()))
            : OptionalLong.empty();
      }
    } catch (IOException e) {
      // The client has gone.
    }
    return OptionalLong.empty();
  }
}
