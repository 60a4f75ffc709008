package org.zesd.internal.server;

import java.lang.reflect.Proxy;
import org.zesd.internal.os.Failure;

/** Signal handlers. Java's only API for them draws a warning that nothing can suppress. */
final class Signals {
  private Signals() {}

  /** Takes a name such as {@code HUP}. A signal that our parent made us ignore stays ignored. */
  static void on(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object proxy =
          Proxy.newProxyInstance(
              Signals.class.getClassLoader(),
              new Class<?>[] {handler},
              (self, method, arguments) -> {
                action.run();
                return null;
              });
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
    } catch (ReflectiveOperationException e) {
      throw new Failure("this Java cannot handle SIG" + name + ": " + e);
    }
  }
}
