package org.zesd.internal.server.http;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Callers who share one set of totals: root, the other users, or TCP. Their lock, too. */
final class GroupQuota {
  private final Map<Object, CallerQuota> accounts = new HashMap<>();
  final Map<Limit, Integer> used = new EnumMap<>(Limit.class);

  final HttpObserver observer;

  GroupQuota(HttpObserver observer) {
    this.observer = observer;
  }

  /** The quota of a user or an address, which lasts until each of its connections has left. */
  synchronized CallerQuota join(Object caller) {
    CallerQuota account = accounts.computeIfAbsent(caller, key -> new CallerQuota(this, key));
    account.members++;
    return account;
  }

  synchronized void leave(CallerQuota account) {
    if (--account.members == 0) {
      accounts.remove(account.caller);
    }
  }
}
