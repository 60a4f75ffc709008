package org.zesd.l0;

/** A Level Zero call that failed or could not be made. The message names the call. */
public final class LevelZeroException extends Exception {
  private final Result result;

  LevelZeroException(Result result, String message) {
    // An unsupported reading fails at every sample, so a stack trace would be a steady cost.
    super(message, null, false, false);
    this.result = result;
  }

  static LevelZeroException answered(String function, int code) {
    Result result = Result.of(code);
    String answer = result.code == code ? result.name() : "0x" + Integer.toHexString(code);
    return new LevelZeroException(result, function + " answered " + answer);
  }

  public Result result() {
    return result;
  }
}
