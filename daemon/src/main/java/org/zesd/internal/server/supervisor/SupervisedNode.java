package org.zesd.internal.server.supervisor;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.ProbeStatus;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;

/** What the supervisor tells of its probes, and asks in order to judge them. */
public interface SupervisedNode {
  /** This probe is now the one at work. */
  void attach(ProbeSession probe, Reply.Opened opened, ProbeStatus status);

  void foundNothing(ProbeStatus status, Unlisted unlisted);

  /**
   * The devices stay as they were, and turn stale unless a new probe comes soon.
   *
   * @return whether the call that the probe was in is now quarantined
   */
  boolean probeEnded(Optional<Call> during, ProbeStatus status);

  /**
   * Quarantines the stuck calls. Returns whether to replace the probe, so that other readings flow.
   */
  boolean isTimeToReplace(List<Call> stuck);

  void update(ProbeStatus status);

  /** The hardware has changed, or SIGHUP says so: every quarantine ends. */
  void startAfresh();

  boolean hasAnsweredARound();

  /** Whether the probe has answered within that time, and owes nothing: then it needs no ping. */
  boolean isAnswering(Duration lately);

  boolean isMissingDevices();

  boolean lacksAnyOf(List<Identity> found);

  /** The keys of the cards whose Xe Link ports the driver should list, and does not. */
  Set<String> cardsWithoutPorts();

  /** Whether this probe keeps a card awake that has long been idle. */
  boolean hasCardThatNeedsRest();
}
