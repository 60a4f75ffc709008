package org.zesd.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A booted, throwaway copy of this machine, with the packages in /srv and without the checkout. */
final class Sandbox extends Shell implements AutoCloseable {
  private static final String SCRIPT = "\"$CHECKOUT\"/deploy/src/test/sandbox";

  private final Process supervisor;

  private Sandbox(Path folder, Process supervisor, String pid) {
    super(folder, "nsenter", "--all", "--root", "--wd", "-t", pid, "env", "-u", "JAVA_HOME");
    this.supervisor = supervisor;
  }

  static Sandbox boot(Path folder) {
    Shell machine = new Shell(folder);
    machine.require(SCRIPT + " check-available");
    Process supervisor = machine.start("exec " + SCRIPT + " boot \"$PWD\" &>log");
    eventually(() -> machine.run("test -s pid || test -s log"));
    String pid = machine.run("test -s pid && cat pid || { cat log; false; }");
    machine.run(
        """
        srv=/proc/$1/root/srv
        mkdir -p "$srv"
        cp "$DEB" "$srv/zesd.deb"; cp "$RPM" "$srv/zesd.rpm"; cp "$TARBALL" "$srv/zesd.tar.gz"
        """,
        pid);
    Sandbox sandbox = new Sandbox(folder, supervisor, pid);
    sandbox.run("[[ ! -d $CHECKOUT ]] || mount -t tmpfs tmpfs \"$CHECKOUT\"");
    eventually(() -> sandbox.run("systemctl is-active multi-user.target"));
    return sandbox;
  }

  /** Over TCP and as nobody, as any user of the node could. */
  @Override
  String get(String route) {
    return run("runuser -u nobody -- curl -fsS -m 30 --noproxy '*' 127.0.0.1:19836$1", route);
  }

  String serverPid() {
    return run("systemctl show --value --property MainPID zesd");
  }

  void assertNothingIsLeft() {
    assertThat(run("find /usr/{bin,lib,share} /run /etc/systemd -maxdepth 3 -name 'zesd*'"))
        .isEmpty();
    assertThat(attempt("pgrep --list-full --exact java").output()).isEmpty();
  }

  @Override
  public void close() throws IOException {
    supervisor.getOutputStream().close();
    assertThat(supervisor.onExit().orTimeout(1, TimeUnit.MINUTES).join().exitValue()).isZero();
  }
}
