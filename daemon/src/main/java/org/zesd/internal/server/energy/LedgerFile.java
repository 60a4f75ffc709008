package org.zesd.internal.server.energy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;

/** Keeps the ledger in the run folder. No fault here stops the daemon. */
public final class LedgerFile {
  private static final Logger LOG = LoggerFactory.getLogger(LedgerFile.class);
  private static final int MAX_BYTES = 4 << 20;

  private final RunFolder folder;
  private final String name;
  private final Ledger ledger;

  /** Simulated energy has a file of its own, and never enters a real ledger. */
  public LedgerFile(RunFolder folder, boolean simulated) {
    this.folder = folder;
    this.name = simulated ? "ledger.simulated" : "ledger";
    this.ledger = load();
  }

  public Ledger ledger() {
    return ledger;
  }

  private Ledger load() {
    try (InputStream in = Files.newInputStream(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
      return Ledger.parse(in.readNBytes(MAX_BYTES), Machine.BOOT_ID);
    } catch (NoSuchFileException e) {
      return new Ledger(Machine.BOOT_ID);
    } catch (IOException e) {
      Path aside = folder.resolve(name + ".unreadable");
      boolean kept = folder.resolve(name).toFile().renameTo(aside.toFile());
      LOG.warn(
          "the energy totals start a new epoch, since the ledger cannot be read: {}{}",
          Text.printable(Text.cause(e)),
          kept ? "; it is kept as " + aside.getFileName() : "");
      return new Ledger(Machine.BOOT_ID);
    }
  }

  /** Saves bytes that {@link Ledger#toBytes} gave. */
  public synchronized Optional<Problem> save(byte[] bytes) {
    try {
      folder.store(name, bytes);
      return Optional.empty();
    } catch (IOException e) {
      return folder.overwrite(name, bytes)
          ? Optional.empty()
          : Optional.of(
              Problem.of(
                  ProblemCode.LEDGER_NOT_SAVED,
                  "cannot write "
                      + folder.resolve(name)
                      + ": "
                      + Text.cause(e)
                      + "; a restart would go on from the last one saved"));
    }
  }
}
