package org.zesd.internal.http;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Callers who share one set of totals: root, the other users, or TCP. Their lock, too. */
final class Pool {
  private final Map<Object, Account> accounts = new HashMap<>();
  final Map<Limit, Integer> used = new EnumMap<>(Limit.class);

  /** The account of a user or an address, which lasts until each of its connections has left. */
  synchronized Account join(Object caller) {
    Account account = accounts.computeIfAbsent(caller, key -> new Account(this, key));
    account.members++;
    return account;
  }

  synchronized void leave(Account account) {
    if (--account.members == 0) {
      accounts.remove(account.caller);
    }
  }
}
