package org.zesd.l0;

/** A process that has a device open. */
public final class GpuProcess {
  static final Struct STRUCT =
      Struct.typed("zes_process_state_t", 48, "ZES_STRUCTURE_TYPE_PROCESS_STATE", 0x16);
  private static final Struct.Member PID = STRUCT.member("processId", 16, 4);
  private static final Struct.Member MEMORY = STRUCT.member("memSize", 24, 8);

  private final StructCopy data;

  GpuProcess(StructCopy data) {
    this.data = data;
  }

  public int pid() {
    return data.integer(PID);
  }

  /** Counted once for each open descriptor, so it can exceed what the whole card has in use. */
  public long memoryBytes() {
    return data.number(MEMORY);
  }
}
