package org.zesd.internal.server.launch;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Table;
import org.zesd.topology.Placement;

/**
 * The placement of some of a node's ranks, in the forms that callers want.
 *
 * @param job the caller's view, in which masks are written
 */
public record RankPlan(JobView job, Map<Integer, Placement> byRank) {
  static RankPlan of(JobView job, List<Placement> placements) {
    Map<Integer, Placement> byRank = new TreeMap<>();
    placements.forEach(placement -> byRank.put(byRank.size(), placement));
    return new RankPlan(job, byRank);
  }

  public RankPlan only(int rank) {
    return new RankPlan(job, Map.of(rank, requireNonNull(byRank.get(rank))));
  }

  public byte[] toJson() {
    Snapshot snapshot = job.snapshot();
    return JsonWriter.document(
        json -> {
          json.field("simulated", snapshot.probe().simulated());
          json.field("ordinals", snapshot.numbering().source());
          json.objects(
              "ranks",
              byRank.entrySet(),
              rank -> {
                Placement placement = rank.getValue();
                json.field("rank", rank.getKey()).field("device", placement.id());
                json.field("affinity_mask", mask(placement)).field("hierarchy", job.hierarchy());
                json.field("cpus", placement.cpus()).field("nic", placement.nic());
              });
        });
  }

  String toTable() {
    Table table = new Table("RANK", "DEVICE", "MASK", "CORES", "CPUS", "NIC");
    byRank.forEach(
        (rank, placement) ->
            table.add(
                rank.toString(),
                placement.id(),
                mask(placement).orElse("-"),
                Integer.toString(placement.cores()),
                placement.cpus().toString(),
                placement.nic().orElse("-")));
    return table + (job.snapshot().probe().simulated() ? "These devices are simulated.\n" : "");
  }

  /** The variables of one rank, in printable text. */
  Map<String, String> variables(int rank) {
    Placement placement = requireNonNull(byRank.get(rank));
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put("ZE_FLAT_DEVICE_HIERARCHY", job.hierarchy().name());
    variables.put("ZE_AFFINITY_MASK", mask(placement).orElseThrow());
    variables.put("ZESD_RANK_DEVICE", placement.id());
    variables.put("ZESD_RANK_CPUS", placement.cpus().toString());
    variables.put("ZESD_RANK_NIC", Text.printable(placement.nic().orElse("")));
    variables.put("ZESD_RANK_SIMULATED", Boolean.toString(job.snapshot().probe().simulated()));
    return variables;
  }

  /** Lines for {@code eval}. */
  public String toShell(int rank) {
    StringBuilder lines = new StringBuilder();
    variables(rank)
        .forEach(
            (name, value) ->
                lines.append("export " + name + "='" + value.replace("'", "'\\''") + "'\n"));
    return lines.toString();
  }

  /** Empty for another rank's card that this caller may not open. */
  private Optional<String> mask(Placement placement) {
    return Ids.find(placement.id(), job.snapshot().devices()).stream()
        .findFirst()
        .flatMap(target -> job.snapshot().numbering().mask(target, job.hierarchy()));
  }
}
