package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A real Slurm with one node and six GPUs, in namespaces of its own, with zesd's scripts. */
final class Slurm implements AutoCloseable {
  static final List<String> AS_DAEMON =
      List.of("setpriv", "--reuid=1", "--regid=1", "--clear-groups");

  private final Path folder;
  private final Zesd zesd;
  private final Process rig;

  /** {@code gresConf} may be null, for the cards in their order. */
  Slurm(Path parent, Zesd zesd, String node, String gresConf) throws IOException {
    Scenario.asNobody();
    this.zesd = zesd;
    folder = Files.createDirectory(parent.resolve("slurm"));
    Path settings =
        Files.write(
            folder.resolve("jobs.conf"),
            List.of(
                "ZESD_JOBS_DIR=" + jobsFolder(parent),
                "ZESD_SOCKET=" + zesd.socket(),
                "SLURM_CONF=" + folder.resolve("slurm.conf"),
                "JAVA_HOME=" + System.getProperty("java.home"),
                "ZESD_BIN=" + Scenario.LAUNCHER));
    // Slurm gives its scripts no variable of ours. A job can have them left out.
    String text =
        """
        #!/bin/sh
        [ ! -e %s/no-hooks-$SLURM_JOB_ID ] || exit 0
        ZESD_JOBS_CONF=%s ZESD_JOB_SCRIPTS=%1$s/package exec %1$s/zesd-hook 2>>%1$s/scripts.log
        """
            .formatted(folder, settings);
    Scenario.chmod(Files.writeString(folder.resolve("hook"), text), "rwxr-xr-x");
    Path scripts = Scenario.CHECKOUT.resolve("clients/hooks/slurm");
    Files.createSymbolicLink(folder.resolve("package"), scripts);
    Files.copy(
        scripts.resolve("zesd-hook"),
        folder.resolve("zesd-hook"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Files.write(
        folder.resolve("slurm.extra"),
        List.of(
            "Prolog=" + folder.resolve("hook"),
            "Epilog=" + folder.resolve("hook"),
            "PrologFlags=Alloc",
            "RebootProgram=/bin/true",
            "AuthInfo=cred_expire=5"));
    if (gresConf != null) {
      writeGresConf(gresConf);
    }
    Path said = folder.resolve("rig.log");
    String script = Scenario.CHECKOUT.resolve("daemon/src/test/slurm/with-slurm").toString();
    rig =
        Run.of(script, folder.toString(), "sh", "-c", "echo ready; cat")
            .env("SLURM_RIG_NODE", node)
            .env("PMIX_MCA_mca_base_component_path", Scenario.BUILT.resolve("lib/pmix"))
            .env("ZESD_SOCKET", zesd.socket())
            .start(said);
    Scenario.eventually(() -> assertThat(said).content().contains("ready"));
  }

  static Path jobsFolder(Path parent) {
    return parent.resolve("jobs");
  }

  Path log() {
    return zesd.jobLog();
  }

  void configure(String setting) throws IOException {
    Files.writeString(settings(), setting + "\n", StandardOpenOption.APPEND);
  }

  void writeGresConf(String text) throws IOException {
    Files.writeString(folder.resolve("gres.conf"), text + "\n");
  }

  void skipHooksOf(String job) throws IOException {
    Files.createFile(folder.resolve("no-hooks-" + job));
  }

  void removeThePackage() throws IOException {
    Files.delete(folder.resolve("package"));
  }

  /** As slurmd runs a HealthCheckProgram. */
  void checkHealth() {
    run("env", "-i", "SLURMD_NODENAME=node1", folder.resolve("hook").toString()).output();
  }

  Path settings() {
    return folder.resolve("jobs.conf");
  }

  /** A command on the node, with zesd's commands on its path. */
  Run run(String... command) {
    String first = Long.toString(rig.children().findFirst().orElseThrow().pid());
    return Run.of(command)
        .under(
            List.of(
                "nsenter",
                "--target",
                first,
                "--mount",
                "--net",
                "--uts",
                "--pid",
                "--wd=" + folder))
        .env("SLURM_CONF", folder.resolve("slurm.conf"))
        .env("ZESD_SOCKET", zesd.socket())
        .env("ZESD_JOBS_DIR", jobsFolder(folder.getParent()))
        .env("PATH", Scenario.BUILT + "/bin:/usr/bin:/bin");
  }

  /** Submits a job that runs until it is cancelled or {@link #finish}ed, and returns its id. */
  String submit(List<String> user, String... flags) {
    String wait = "until [ -e " + folder + "/finish-$SLURM_JOB_ID ]; do sleep 0.1; done";
    return run(user.toArray(String[]::new))
        .args("sbatch", "--parsable", "--output=/dev/null", "--wrap", wait)
        .args(flags)
        .output()
        .strip();
  }

  void finish(String job) throws IOException {
    Files.createFile(folder.resolve("finish-" + job));
  }

  void awaitRunning(int jobs) {
    Scenario.eventually(
        () -> assertThat(run("squeue", "-hr", "-t", "running").output().lines()).hasSize(jobs));
  }

  List<JsonNode> awaitLog(int lines) throws IOException {
    return Zesd.awaitLines(log(), lines);
  }

  @Override
  public void close() throws IOException {
    rig.getOutputStream().close();
    rig.onExit().orTimeout(30, TimeUnit.SECONDS).join();
  }
}
