package org.zesd.internal.probe.kernel;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;

/** The few C calls that Java lacks. */
public final class Libc {
  public static final int EINTR = 4;

  static {
    Native.register(Libc.class, NativeLibrary.getProcess());
  }

  private Libc() {}

  public static native long read(int descriptor, byte[] into, long count);

  public static native long write(int descriptor, byte[] from, long count);

  public static native int fcntl(int descriptor, int command, int argument);

  public static native int dup2(int from, int to);

  public static native int open(String path, int flags);

  static native int close(int descriptor);

  static native int ioctl(int descriptor, long request, Pointer argument);

  static native int clock_gettime(int clock, long[] secondsAndNanos);

  public static native int setenv(String name, String value, int overwrite);

  public static native int unsetenv(String name);

  public static native int setrlimit(int resource, long[] softAndHard);

  public static native int alarm(int seconds);

  public static native int isatty(int descriptor);

  public static native void _exit(int status);
}
