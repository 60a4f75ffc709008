package org.zesd.internal.model.totals;

/**
 * What is known of a card's sleep, in which its total stands still. The ledger does not keep it.
 *
 * @param lastNanos when it was last seen asleep
 * @param joulesBefore the total all through the last sleep in which the counter did not stand still
 * @param joulesAfter the total after that sleep
 */
public record Sleep(long lastNanos, double joulesBefore, double joulesAfter) {
  public static final Sleep NONE = new Sleep(EnergyTotal.NEVER, -1, -1);
}
