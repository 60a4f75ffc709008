package org.zesd.internal.server.supervisor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.wire.Reply;

/** Names the true cause for the cards that the legacy mode cannot read under an old loader. */
final class OldLoader {
  private OldLoader() {}

  static Reply.Opened blame(Reply.Opened opened) {
    Unlisted bus = opened.unlisted();
    boolean hasRefusedOne =
        opened.problems().stream()
            .anyMatch(problem -> problem.code() == ProblemCode.DEVICE_UNREADABLE);
    Predicate<Unlisted.Card> needsZesInit =
        card -> needsZesInit(card.identity().kernel(), hasRefusedOne);
    if (bus.missing().stream().noneMatch(needsZesInit)) {
      return opened;
    }
    List<Problem> problems = new ArrayList<>(opened.problems());
    problems.removeIf(problem -> problem.code() == ProblemCode.DEVICE_UNREADABLE);
    List<Unlisted.Card> missing = new ArrayList<>(bus.missing());
    missing.replaceAll(
        card -> needsZesInit.test(card) ? new Unlisted.Card(card.identity(), problem(card)) : card);
    // Where no card answers, none is listed that could carry its problem.
    if (opened.devices().isEmpty()) {
      missing.forEach(card -> problems.add(card.problem()));
    }
    return new Reply.Opened(
        opened.attempt(),
        opened.devices(),
        problems,
        new Unlisted(missing, bus.givenAway(), bus.mayAppear()),
        opened.missingLibraries());
  }

  static boolean costsACard(Unlisted bus) {
    return bus.missing().stream().anyMatch(card -> card.problem().code() == ProblemCode.OLD_LOADER);
  }

  /** Where sysfs names no kernel driver, only the driver's refusal of a device tells. */
  private static boolean needsZesInit(KernelFacts kernel, boolean hasRefusedOne) {
    return !kernel.drmNodes().isEmpty()
        && (kernel.isOnXe() || (kernel.driver().isEmpty() && hasRefusedOne));
  }

  private static Problem problem(Unlisted.Card card) {
    return Problem.of(
        ProblemCode.OLD_LOADER,
        "the Level Zero loader is older than 1.9, and cannot read the GPU at "
            + card.identity().key());
  }
}
