package org.zesd.internal.server.energy;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;

/**
 * The accounts of all devices since one boot, and their bytes. docs/internals/formats.md has the
 * format.
 */
public final class Ledger {
  private static final long MAGIC = ByteBuffer.wrap("zesdldgr".getBytes(US_ASCII)).getLong();
  private static final int FORMAT = 3;

  private final String bootId;
  private final Map<String, EnergyAccount> accounts = new TreeMap<>();
  private int lastSize;

  public Ledger(String bootId) {
    this.bootId = bootId;
  }

  /**
   * The account of the device in a slot. Another card there starts a new epoch.
   *
   * @param card what tells this card from another in the same slot
   */
  public EnergyAccount account(String slot, String card) {
    EnergyAccount account = accounts.get(slot);
    if (account == null || !account.isOf(card)) {
      long time = System.currentTimeMillis();
      account =
          new EnergyAccount(
              card,
              Long.toString(time, 36)
                  + "-"
                  + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36));
      accounts.put(slot, account);
    }
    return account;
  }

  public byte[] toBytes() {
    ByteArrayOutputStream content = new ByteArrayOutputStream(lastSize);
    try {
      write(new DataOutputStream(content));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int block = accounts.values().stream().mapToInt(each -> each.totals().usualBytes()).sum();
    int length = content.size() + Math.floorMod(-content.size(), Math.max(1, block));
    lastSize = content.size();
    byte[] bytes = Arrays.copyOf(content.toByteArray(), length + Integer.BYTES);
    return ByteBuffer.wrap(bytes).putInt(length, checksum(bytes, length)).array();
  }

  private void write(DataOutput out) throws IOException {
    out.writeLong(MAGIC);
    out.writeInt(FORMAT);
    out.writeUTF(bootId);
    out.writeShort(accounts.size());
    for (Map.Entry<String, EnergyAccount> account : accounts.entrySet()) {
      out.writeUTF(account.getKey());
      account.getValue().write(out);
    }
  }

  /**
   * Reads a ledger. One from another boot is empty, since its clock has started again.
   *
   * @throws IOException if it is damaged, or of a newer format
   */
  public static Ledger parse(byte[] bytes, String bootId) throws IOException {
    int length = bytes.length - Integer.BYTES;
    if (length < Long.BYTES + Integer.BYTES || ByteBuffer.wrap(bytes).getLong() != MAGIC) {
      throw new IOException("it is not a ledger");
    }
    DataInputStream in =
        new DataInputStream(new ByteArrayInputStream(bytes, Long.BYTES, length - Long.BYTES));
    int format = in.readInt();
    if (format < 1 || format > FORMAT) {
      throw new IOException(
          "it has format " + format + ", and this release reads up to format " + FORMAT);
    } else if (ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
      throw new IOException("its checksum is wrong");
    }
    Ledger ledger = new Ledger(bootId);
    if (in.readUTF().equals(bootId)) {
      for (int left = in.readUnsignedShort(); left > 0; left--) {
        ledger.accounts.put(in.readUTF(), EnergyAccount.read(in, format));
      }
    }
    return ledger;
  }

  static double readAmount(DataInput in) throws IOException {
    double amount = in.readDouble();
    if (!Double.isFinite(amount) || amount < 0) {
      throw new IOException("it holds the amount " + amount);
    }
    return amount;
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
