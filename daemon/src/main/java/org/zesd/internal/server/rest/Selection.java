package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.server.launch.NamedDevices;

/**
 * The cards and tiles that a request wants counted.
 *
 * @param ids the cards that count whole, with their tiles, and the tiles that count of the others
 * @param uncounted the cards that the caller can use and zesd cannot read
 */
record Selection(Set<String> ids, List<String> uncounted) {
  static Selection of(Query query, JobView job) {
    Optional<Set<String>> named =
        query
            .text("device")
            .map(
                list ->
                    query.variables().items("device").stream()
                        .map(id -> NamedDevices.require(id, query.snapshot()).id())
                        .collect(Collectors.toSet()));
    Set<String> ids = job.charged(named);
    return new Selection(ids, named.isPresent() ? List.of() : job.uncounted(ids));
  }

  /** The devices that the request names, or else those that the calling process can use. */
  static Selection ofCaller(Query query) {
    boolean named = query.text("device").isPresent();
    return of(query, named ? JobView.ofNode(query.snapshot()) : query.caller().job());
  }

  List<Target> in(Snapshot snapshot) {
    return Target.all(snapshot.devices()).stream()
        .filter(target -> ids.contains(target.id()))
        .toList();
  }

  /** No two of these overlap. */
  List<Target> distinctIn(Snapshot snapshot) {
    return Target.merged(in(snapshot));
  }
}
