package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.openqa.selenium.Keys;

/** The status page in a real browser, over a simulated node. */
@Order(Scenario.EARLY)
@Execution(ExecutionMode.SAME_THREAD) // They share a browser.
class StatusPageIT extends Scenario {
  private static final String HOSTILE = "<img src=x onerror=alert(1)>" + "W".repeat(35);

  /** Axes and labels are grey, so a strongly coloured pixel belongs to a line. */
  private static final String CHART_HAS_LINES =
      """
      [...document.querySelectorAll('.chart canvas')].every(canvas => canvas.getContext('2d')
          .getImageData(0, 0, canvas.width, canvas.height).data
          .some((red, at, rgba) => at % 4 === 0 && rgba[at + 3] > 99 && Math.abs(rgba[at + 2] - red) > 99))\
      """;

  private static Browser browser;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void resetBrowser() {
    browser.reset();
  }

  @Test
  void drawsTheNodeAndFollowsItsChanges() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("4711"), "ze0\nze1\n");
    NodeFile node = node("aurora", "[device *]", "load = 0.25");
    browser.open(daemon(node, "--jobs-dir", jobs.toString()).start().url());

    awaitText("#summary", "All is well. 6 GPUs are 25% busy with 1 job");
    assertThat(browser.texts(".card")).hasSize(6);
    assertThat(browser.texts(".tile")).hasSize(12);
    assertThat(browser.texts(".socket:nth-child(2) h3")).containsExactly("ze3", "ze4", "ze5");
    assertThat(browser.texts(".socket:nth-child(2) .nic"))
        .containsExactly("hsn4", "hsn5", "hsn6", "hsn7");
    assertThat(browser.texts(".link[data-state=ok]")).hasSize(30);
    assertThat(browser.texts(".chart canvas")).hasSize(4);
    assertThat(browser.text(".chart[data-field=temperature_celsius] .figure"))
        .endsWith("°C at most");
    assertThat(browser.texts("#jobs :is(dt, .parts)")).containsExactly("4711", "ze0 ze1");
    assertThat(browser.texts(".tile .job")).hasSize(4).containsOnly("job 4711");
    assertThat(browser.text("#simulated")).startsWith("Simulated");
    browser.screenshot("light");

    node.set(
        "[device *]",
        "load = 0.75",
        "[port 0000:18:00.0@0:1]",
        "status = failed",
        "[faults]",
        "zesPowerGetEnergyCounter 0000:6c:00.0 = INSUFFICIENT_PERMISSIONS");
    awaitText("[data-id='ze3.1'] [data-field=utilization_ratio]", "75%");
    awaitText(".chart[data-field=utilization_ratio] .legend", "ze3 75%");
    awaitText(".faults", "ze0.0 – ze1.1: failed");
    awaitText("#verdict", "ze0 and ze1 have a failed link.");
    awaitText("[data-id=ze2] > dl [data-field=power_watts]", "zesd lacks the privilege");
    assertThat(browser.texts(".link[data-state=critical]")).hasSize(1);
    assertThat(browser.texts(".tile[data-state=critical] h4")).contains("Tile ze0.0", "Tile ze1.1");
    browser.screen(1360, "dark");
    browser.screenshot("dark-failed-link");

    browser.click("#scope option[value=ze3]");
    awaitText(".chart[data-field=utilization_ratio] .legend", "ze3.1 75%");
    eventually(() -> assertThat(browser.evaluate(CHART_HAS_LINES)).isEqualTo(true));

    node.set("[device 0001:6c:00.0]", "present = no");
    awaitText("#verdict", "GPU ze5 is gone.");
    awaitText("#problems", "device_lost");
    assertThat(browser.text("[data-id=ze5] > .missing")).contains("the device is gone");
    assertFitsAPhone("phone-lost-card");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void tellsOfAnAbsentDaemonAndRecoversWithOtherDevices() throws IOException {
    NodeFile node = node("aurora");
    Zesd zesd = daemon(node).start();
    browser.open(zesd.url());
    awaitText("#connection", "Live");

    browser.evaluate(
        """
        void new MutationObserver(() => window.phases = `${window.phases} ${document.body.dataset.phase}`)
            .observe(document.body, {attributes: true})\
        """);
    browser.inAnotherTab(() -> zesd.awaitNextSample());
    eventually(
        () -> assertThat((String) browser.evaluate("window.phases")).matches(".*paused.*live"));

    // A stopped process keeps its connections open.
    zesd.signal("STOP");
    try {
      awaitText(
          "#summary", "zesd is unreachable. This page keeps trying. The values below are old");
      assertThat(browser.evaluate("getComputedStyle(content).filter")).isEqualTo("grayscale(1)");
      browser.screenshot("unreachable");
    } finally {
      zesd.signal("CONT");
    }
    zesd.close();

    new NodeFile(node.path(), "include = laptop")
        .set("[device 0000:00:02.0]", "model = \"" + HOSTILE + "\"");
    zesd.env("ZESD_LISTEN", URI.create(zesd.url()).getAuthority()).launch();
    awaitText("#summary", "1 GPU and 1 NPU are");
    assertThat(browser.texts(".card h3")).containsExactly("ze0", "ze1");
    assertThat(browser.texts(".tile, .link")).isEmpty();
    assertThat(browser.evaluate("getComputedStyle(content).filter")).isEqualTo("none");
    assertThat(browser.text("[data-id=ze0] .model")).startsWith(HOSTILE);
    assertThat(browser.text(".chart[data-field=power_watts]"))
        .contains("Not offered by the driver");
    assertFitsAPhone("phone-laptop");
    assertThat(browser.consoleErrors()).allMatch(line -> line.contains("net::ERR_"));
  }

  @Test
  void needsTheTokenOnlyForDataAndWaitsForTheFirstDiscovery() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "open-sesame\n");
    NodeFile node = node("laptop", "[faults]", "zesInit = hang", "zeInit = hang");
    Zesd zesd = daemon(node, "--token-file", token.toString()).launch();
    browser.open(zesd.url());
    awaitText("#verdict", "This node needs a token.");
    browser.screenshot("token");
    browser.type("guess", Keys.ENTER);
    awaitText("#verdict", "The token is wrong.");
    browser.evaluate("void (token.value = 'x'.repeat(9000))");
    browser.type(Keys.ENTER);
    browser.reload();
    awaitText("#verdict", "The token is wrong.");
    browser.type("open-sesame", Keys.ENTER);
    awaitText("#verdict", "zesd is starting");

    node.set();
    awaitText("#connection", "Live");
    assertThat(browser.texts("#login")).isEmpty();
    browser.open(zesd.url());
    awaitText("#connection", "Live");
    browser.inAnotherTab(
        () -> {
          browser.open(zesd.url());
          awaitText("#verdict", "This node needs a token.");
        });
    assertThat(browser.consoleErrors()).isNotEmpty().allMatch(line -> line.contains("401"));

    for (String path : List.of("/", "/assets/main.js", "/assets/uPlot.iife.min.js")) {
      assertServedAsStaticFile(zesd, path);
    }
    zesd.refusal("/assets/index.html", 404);
    zesd.refusal("/openapi.yaml", 401);
    zesd.refusal("/assets/../v1/devices", 401);
  }

  @Test
  void chartsKeepTenMinutesWithGapsAsGaps() {
    browser.open(daemon(node("laptop", "[device *]", "present = no")).start().url());
    awaitText("#verdict", "No GPU was found.");
    String script =
        """
        import('./assets/history.js').then(({FIELDS, History}) => {
          const at = seconds => new Date(1000 * seconds).toISOString();
          const others = Object.fromEntries(FIELDS.map(field => [field, []]));
          const ze0 = power_watts => [{id: 'ze0', ...others, power_watts, tiles: []}];
          const history = new History();
          history.catchUp({times: [0, 1, 2].map(at), devices: ze0([5, null, 0])}, 1);
          history.add({sampled_at: at(2.2), devices: ze0(6)}, 1);
          history.add({sampled_at: at(601), devices: ze0(7)}, 1);
          return JSON.stringify([history.times, history.column('ze0', 'power_watts')]);
        })\
        """;
    assertThat(browser.evaluate(script)).isEqualTo("[[1,2,301.5,601],[null,0,null,7]]");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void pastValuesCarryTheirTimeOnAllChartsByMouseFingerAndKeys() {
    Zesd zesd = daemon(node("aurora")).start();
    awaitHistory(zesd);
    browser.open(zesd.url());
    awaitText(".when", "Now");
    Runnable allShowOneMoment =
        () -> {
          awaitText(".when", "At ");
          assertThat(Set.copyOf(browser.texts(".when"))).hasSize(1);
          assertThat(browser.texts(".marker")).hasSize(4);
        };

    browser.hover(".u-over");
    allShowOneMoment.run();
    browser.hover("h1");
    assertThat(browser.texts(".when")).containsOnly("Now");

    browser.dragAFingerAcross(".u-over");
    allShowOneMoment.run();
    String lifted = browser.text(".when");
    browser.evaluate("charts.focus()");
    browser.type(Keys.HOME);
    assertThat(browser.text(".when")).isLessThan(lifted);
    browser.type(Keys.ESCAPE);
    assertThat(browser.texts(".when")).containsOnly("Now");
    browser.type(Keys.ARROW_LEFT);
    allShowOneMoment.run();

    browser.click("#span option[value='60']");
    assertThat(browser.evaluate("[scope, span].every(each => each.offsetHeight >= 44)"))
        .isEqualTo(true);
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void theHeadlineNamesEachCauseAndLeadsToItsCard() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("first"), "ze98\n");
    Files.writeString(jobs.resolve("second"), "ze99\n");
    String gone = "[device 0001:6c:00.0]\npresent = no\n[device *]\nmemory_used_bytes = 40000000";
    NodeFile node = node("aurora", gone);
    browser.open(daemon(node, "--jobs-dir", jobs.toString()).start().url());
    awaitText("#links header", "20 of 20 healthy, 10 bad ports with no peer");
    assertThat(browser.text("#problems")).contains("first:1", "second:1");
    assertThat(browser.text("[data-id=ze0] > dl")).contains("38 MiB");

    node.set(gone, "[device 0001:18:00.0]", "temperature_celsius = 99");
    awaitText("#verdict", "GPU ze3 is hot.");
    assertThat(browser.text("#verdict")).contains("GPU ze5 is gone.", "have a failed link.");
    browser.click("#verdict a:last-of-type");
    browser.reload();

    awaitText("#details", "is hot, at 99 °C");
    assertThat(browser.text("#details")).contains("ze3", "Gen5 x16");
    assertThat(browser.evaluate("scope.value")).isEqualTo("ze3");
    browser.screenshot("details");
    browser.click("[data-id='ze1.1'] dl");
    awaitText("#details h2", "ze1");
    assertFitsAPhone("phone-details");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void aRestartLeavesAGapAndNeitherALostHistoryNorManyWindowsStopThePage() {
    Zesd zesd = daemon(node("aurora", "[device *]", "load = 0.5")).start();
    awaitHistory(zesd);
    browser.open(zesd.url());
    awaitText(".when", "Now");
    browser.evaluate("charts.focus()");
    browser.type(Keys.HOME);
    String oldest = browser.text(".when");

    zesd.close();
    awaitText("#verdict", "unreachable");
    zesd.env("ZESD_LISTEN", URI.create(zesd.url()).getAuthority()).start();
    awaitText("#connection", "Live");
    browser.type(Keys.END, Keys.HOME);
    assertThat(browser.text(".when")).isEqualTo(oldest);
    eventually(
        () -> {
          browser.type(Keys.ARROW_RIGHT);
          assertThat(browser.text(".chart[data-field=memory_used_bytes] .legend")).contains("gap");
        });

    browser.block("*/v1/history");
    browser.inWindows(
        7,
        () -> {
          browser.open(zesd.url());
          awaitText("#summary", "All is well.");
        });
    browser.reload();
    awaitText("#summary", "All is well.");
  }

  @Test
  void jobsHaveTheirFiguresAndLeadToTheirCardsAndTilesHaveTheirOwn() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("4711"), "ze0\nze1\n");
    Files.writeString(jobs.resolve("4712"), "ze3.1\n");
    Files.writeString(jobs.resolve("empty"), "");
    Zesd zesd =
        daemon(
                node("aurora", HALF_LOAD, "memory_used_bytes = 300000"),
                "--jobs-dir",
                jobs.toString())
            .start();
    browser.open(zesd.url() + "#ze9");

    awaitText("#jobs", "780 W, 50% busy, for ");
    awaitText("#problems", "empty names no device bad_job_file");
    assertThat(browser.text("#jobs")).contains("164 W, 50% busy", "--show-job-owners");
    assertThat(browser.text("#details")).contains("no card or tile named “ze9”");
    assertThat(browser.text("[data-id=ze0] > :is(.model, dl)")).contains("job 4711", "293 KiB");

    browser.evaluate("document.querySelector('#jobs a[href=\"#ze3.1\"]').focus()");
    browser.type(Keys.ENTER);
    awaitText(".chart[data-field=power_watts] header", "Power of ze3.1164 W");
    assertThat(browser.text("#details")).contains("Tile ze3.1 of ze3", "job 4712", "Power164 W");
    assertThat(browser.texts(".legend [aria-current=true]"))
        .hasSize(4)
        .allMatch(line -> line.startsWith("ze3.1"));
    assertDetailsHaveTheFocus();
    browser.screen(390, "light");
    browser.click("[data-id='ze3.1'] dl");
    assertDetailsHaveTheFocus();
    assertThat(
            browser.evaluate(
                "scope.getBoundingClientRect().top === span.getBoundingClientRect().top"))
        .isEqualTo(true);

    zesd.close();
    browser.open(zesd.flags("--show-job-owners").start().url());
    awaitText("#jobs", "J so far");
  }

  private static void assertDetailsHaveTheFocus() {
    String isInView =
        "details.getBoundingClientRect().top > -2 && details.getBoundingClientRect().top < innerHeight";
    eventually(
        () ->
            assertThat(browser.evaluate("document.activeElement === details && " + isInView))
                .isEqualTo(true));
  }

  @Test
  void aLostCardIsFoundAmongItsLinksEventsAndWhatIsUnknownSaysWhy() throws IOException {
    NodeFile node = node("aurora");
    Zesd zesd = daemon(node).start();
    browser.open(zesd.url() + "#ze5");
    awaitText("#details", "GFX SIM_1.0");

    node.set("[device 0001:6c:00.0]", "present = no");
    awaitText("#details", "Firmwareunknown: the device is gone");
    awaitText("#events", "ze5.1 has failed");
    assertThat(browser.text("#details")).doesNotContain("null");
    assertThat(
            browser.evaluate(
                "[...verdict.querySelectorAll('a')].every(link => Math.min(link.offsetWidth, link.offsetHeight) >= 44)"))
        .isEqualTo(true);
    node.set();
    awaitText("#verdict", "All is well.");
    awaitText("#events [data-state=ok]", "ze5 came up");
    assertThat(List.of(browser.text("#details"), browser.text("#events")))
        .allMatch(text -> text.contains("ze5 is gone from"));
    browser.click("#events button");
    awaitText("#events", "zesd started");
    assertThat(browser.text("#events")).doesNotContain("link_failed");
    assertThat(browser.texts(".event-marks [data-state=critical]")).isNotEmpty();

    node.set("[faults]", "zesFabricPortGetState 0001:6c:00.0 = UNKNOWN");
    awaitText("#details", "Xe Link portsunknown: the driver gave an error");
    awaitText("#links", "20 of 30 healthy, 10 unknown");
    assertThat(browser.text("#links")).contains("unknown: the driver gave an error");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void aDayIsKeptInTheUrlAndACrashLeavesTheTimeBeforeItWithAGap() throws IOException {
    NodeFile node = node("arc", HALF_LOAD);
    Zesd zesd = daemon(node);
    HistoryIT.writeAWeek(zesd, List.of("0000:03:00.0", "0000:77:00.0"));
    HistoryIT.crashAndReboot(zesd.start(), folder, () -> node.set("[device *]", "load = 1"));
    String figure = ".chart[data-field=utilization_ratio] .figure";
    browser.open(zesd.url());
    awaitText(figure, "100%");
    assertThat(browser.text("[data-id=ze0] > dl")).contains("Media0%", "rpm");

    browser.evaluate("charts.focus()");
    browser.type(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    assertThat(browser.text(figure)).startsWith("50%");
    eventually(
        () -> {
          browser.type(Keys.ARROW_RIGHT);
          assertThat(browser.text(figure)).isEqualTo("A gap");
        });

    browser.click("#span option[value='86400']");
    browser.reload();
    awaitText(".when", "Now");
    assertThat(browser.evaluate("span.value")).isEqualTo("86400");
    browser.screenshot("day");
    browser.evaluate("charts.focus()");
    browser.type(Keys.HOME);
    assertThat(browser.text(".when"))
        .startsWith("Mean of 5 min from")
        .contains("highest peak of a card 1.0 GiB");
    assertThat(browser.text(".chart[data-field=temperature_celsius] .when"))
        .startsWith("Peak of 5 min from");
    assertThat(browser.text(".chart[data-field=memory_used_bytes] .figure")).startsWith("2.0 GiB");
    assertThat(browser.text(".legend")).contains("0000:77:00.0 1.0 GiB");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void aReplyThatComesLateLeavesNoGap() {
    Zesd zesd = daemon(node("arc", HALF_LOAD)).start().awaitWarmUp();
    browser.open(zesd.url());
    awaitText(".when", "Now");
    browser.evaluate(
        """
        void (usual => window.fetch = async (path, options) => {
          const reply = await usual(path, options);
          if (path.startsWith('v1/telemetry') && (window.samples = (window.samples ?? 0) + 1) === 1) {
            await new Promise(resolve => setTimeout(resolve, 3500));
          }
          return reply;
        })(window.fetch)\
        """);
    eventually(() -> assertThat(browser.evaluate("window.samples > 2")).isEqualTo(true));

    browser.evaluate("charts.focus()");
    for (int second = 0; second < 5; second++) {
      browser.type(Keys.ARROW_LEFT);
      assertThat(browser.text(".chart[data-field=memory_used_bytes] .legend"))
          .containsPattern("ze0 [0-9]");
    }
  }

  private Zesd daemon(NodeFile node, String... flags) {
    return zesd(flags).flags("--simulate", node.path().toString());
  }

  /** Asks twice, as the daemon has a shortcut for a request that it has seen before. */
  private static void assertServedAsStaticFile(Zesd zesd, String path) {
    HttpResponse<String> first = zesd.get(path, "Accept-Encoding", "gzip");
    HttpResponse<String> again =
        zesd.get(path, "If-None-Match", first.headers().firstValue("ETag").orElseThrow());
    assertThat(List.of(first.statusCode(), again.statusCode())).as(path).containsExactly(200, 304);
    for (HttpResponse<String> response : List.of(first, again)) {
      assertThat(response.headers().firstValue("X-Content-Type-Options")).hasValue("nosniff");
      assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
          .startsWith("default-src 'none'");
    }
  }

  private static void assertFitsAPhone(String screenshot) throws IOException {
    browser.screen(390, "light");
    eventually(
        () -> assertThat(browser.evaluate("document.documentElement.scrollWidth")).isEqualTo(390L));
    browser.screenshot(screenshot);
  }

  private static void awaitText(String selector, String text) {
    eventually(() -> assertThat(browser.text(selector)).as(selector).contains(text));
  }

  private static void awaitHistory(Zesd zesd) {
    eventually(() -> assertThat(zesd.json("/v1/history").get("times")).hasSizeGreaterThan(2));
  }
}
