package org.zesd.internal.server.rest;

import java.util.Optional;
import java.util.OptionalLong;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.CallerConnection;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.launch.Launches;
import org.zesd.internal.server.launch.Planner;
import org.zesd.internal.server.launch.RankPlan;
import org.zesd.internal.server.launch.RankRequest;
import org.zesd.internal.server.launch.RecentPlans;
import org.zesd.internal.server.launch.Rejection;
import org.zesd.internal.server.launch.Variables;

/** A GPU, cores and a NIC for each rank: for a launcher that asks once, or for a rank by itself. */
final class PlacementRoutes {
  private enum Format {
    JSON,
    SHELL
  }

  private final Launches launches = new Launches();
  private final RecentPlans recent = new RecentPlans();

  Body placement(Query query) {
    Variables asked = query.variables();
    int ranks =
        asked
            .number("ranks", 1, Planner.MAX_RANKS)
            .orElseThrow(
                () -> new Refusal(400, "ranks is missing: give the number of ranks on this node"));
    Optional<Integer> rank = asked.number("rank", 0, ranks - 1);
    RankPlan plan = new Planner(asked, query.job(), recent).alike(ranks);
    if (asked.choice("format", Format.JSON) == Format.SHELL) {
      return Body.text(
          plan.toShell(rank.orElseThrow(() -> new Refusal(400, "format=shell needs a rank"))));
    }
    return Body.json(rank.map(plan::only).orElse(plan).toJson());
  }

  Answer rank(Query query) {
    RankRequest request = new RankRequest(query.caller(), recent);
    if (!request.needsTheOthers()) {
      return Body.text(request.replyAlone());
    }
    OptionalLong user = query.uid();
    return context ->
        CallerConnection.of(context)
            .waitFor(
                () ->
                    request
                        .replyTogether(launches, user)
                        .<Answer>thenApply(Body::text)
                        .exceptionally(PlacementRoutes::refusal)
                        .thenCompose(answer -> answer.writeOrRefuse(context)));
  }

  private static Refusal refusal(Throwable fault) {
    if (fault.getCause() instanceof Rejection rejection) {
      return Query.refusal(rejection);
    }
    throw new IllegalStateException(fault);
  }
}
