package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Events;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Show what has happened to the GPUs.",
    footer = {"", "Example: zesd events --since 24h --follow"})
final class EventsCommand implements Runnable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  @Mixin private ClientOptions client;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = PastTimeConverter.class,
      description =
          "How long ago, such as 30m, 24h or 7d, or a time such as '2026-12-25 10:00'. Default: all.")
  private @Nullable String since;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on, and print each new event.")
  private boolean follow;

  @Option(names = "--json", description = "Print JSON; with --follow, a line for each event.")
  private boolean json;

  private final LiveOutput out = new LiveOutput();
  private long lastId;

  @Override
  public void run() {
    if (json && !follow) {
      client.print(path());
      return;
    }
    Events first = ask();
    boolean isOpen = print(first);
    if (!follow) {
      out.write(first.events().isEmpty() ? "No events.\n" : "");
      out.write(first.simulated() ? "These devices are simulated.\n" : "");
      return;
    }
    Polling polling = new Polling(Duration.ofSeconds(1));
    while (isOpen) {
      isOpen = polling.next(this::ask).map(this::print).orElse(true);
    }
  }

  private String path() {
    // A later event can have an earlier time, if it was held back.
    return "/v1/events?"
        + (since == null || lastId > 0
            ? "after=" + lastId
            : "since=" + URLEncoder.encode(since, UTF_8));
  }

  private Events ask() {
    return client.get().get(path()).as(Events.class);
  }

  private boolean print(Events reply) {
    reply.events().forEach(event -> lastId = event.id());
    return out.write(
        reply.events().stream()
            .map(json ? EventsCommand::jsonLine : EventsCommand::textLine)
            .collect(joining()));
  }

  private static String textLine(Events.Entry event) {
    return Text.printable(
            "%s  %-8s  %-4s  %s%s%s"
                .formatted(
                    TIME.format(Instant.parse(event.time()).atZone(ZoneId.systemDefault())),
                    event.severity(),
                    Objects.requireNonNullElse(event.device(), "-"),
                    event.detail(),
                    event.jobs().isEmpty() ? "" : " (job " + String.join(", ", event.jobs()) + ")",
                    event.omitted() == 0 ? "" : " (" + event.omitted() + " more were left out)"))
        + "\n";
  }

  private static String jsonLine(Events.Entry event) {
    return new String(
        JsonWriter.document(
            line -> {
              line.field("id", event.id()).field("time", event.time()).field("kind", event.kind());
              line.field("severity", event.severity()).field("device", event.device());
              line.field("detail", event.detail()).field("jobs", event.jobs());
              line.field("omitted", event.omitted());
            }),
        UTF_8);
  }
}
