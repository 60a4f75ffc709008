package org.zesd.internal.probe;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;

/** The few C calls that Java lacks. */
final class Libc {
  static final int EINTR = 4;

  static {
    Native.register(Libc.class, NativeLibrary.getProcess());
  }

  private Libc() {}

  static native long read(int descriptor, byte[] into, long count);

  static native long write(int descriptor, byte[] from, long count);

  static native int fcntl(int descriptor, int command, int argument);

  static native int dup2(int from, int to);

  static native int open(String path, int flags);

  static native int close(int descriptor);

  static native int ioctl(int descriptor, long request, Pointer argument);

  static native int clock_gettime(int clock, long[] secondsAndNanos);

  static native int setenv(String name, String value, int overwrite);

  static native int unsetenv(String name);

  static native int setrlimit(int resource, long[] softAndHard);

  static native int alarm(int seconds);

  static native int isatty(int descriptor);

  static native void _exit(int status);
}
