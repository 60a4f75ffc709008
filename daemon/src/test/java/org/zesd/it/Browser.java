package org.zesd.it;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.zesd.internal.os.User;

/** Headless Chromium, which talks to nothing but the page that it is given. */
final class Browser implements AutoCloseable {
  private static final Path SCREENSHOTS = Scenario.CHECKOUT.resolve("daemon/target/screenshots");

  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--hide-scrollbars",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (User.UID == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.WARNING.getName()));
    // With both programs named, Selenium does not go looking for downloads.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(":", -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(program + " is missing: install chromium and chromium-driver"));
  }

  void open(String url) {
    driver.get(url);
  }

  /** Leaves the page, and forgets what it logged. */
  void reset() {
    open("about:blank");
    block();
    consoleErrors();
    screen(1360, "light");
  }

  void screen(int width, String colorScheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 1000, "deviceScaleFactor", 1, "mobile", width < 600));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
  }

  Object evaluate(String expression, Object... arguments) {
    return driver.executeScript("return " + expression, arguments);
  }

  /** The text of each matching element that is displayed, read in one step. */
  List<String> texts(String selector) {
    String script =
        """
        [...document.querySelectorAll(arguments[0])]
            .filter(element => element.checkVisibility()).map(element => element.textContent)\
        """;
    return ((List<?>) evaluate(script, selector)).stream().map(Object::toString).toList();
  }

  String text(String selector) {
    return String.join("\n", texts(selector));
  }

  /** Types where the focus is. */
  void type(CharSequence... keys) {
    driver.switchTo().activeElement().sendKeys(keys);
  }

  void click(String selector) {
    driver.findElement(By.cssSelector(selector)).click();
  }

  void reload() {
    driver.navigate().refresh();
  }

  void hover(String selector) {
    new Actions(driver).moveToElement(driver.findElement(By.cssSelector(selector))).perform();
  }

  void dragAFingerAcross(String selector) {
    WebElement area = driver.findElement(By.cssSelector(selector));
    PointerInput finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");
    PointerInput.Origin middle = PointerInput.Origin.fromElement(area);
    int toTheEdge = area.getSize().getWidth() / 2 - 2;
    driver.perform(
        List.of(
            new Sequence(finger, 0)
                .addAction(finger.createPointerMove(Duration.ZERO, middle, 0, 0))
                .addAction(finger.createPointerDown(0))
                .addAction(finger.createPointerMove(Duration.ofMillis(100), middle, toTheEdge, 0))
                .addAction(finger.createPointerUp(0))));
  }

  /** Makes this tab's requests for those URLs fail. */
  void block(String... patterns) {
    driver.executeCdpCommand("Network.enable", Map.of());
    driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of(patterns)));
  }

  /** Runs in one new window after another, while all stay open and visible. */
  void inWindows(int count, Runnable action) {
    String first = driver.getWindowHandle();
    driver.switchTo().newWindow(WindowType.WINDOW);
    String own = driver.getWindowHandle();
    try {
      action.run();
      if (count > 1) {
        inWindows(count - 1, action);
      }
    } finally {
      driver.switchTo().window(own).close();
      driver.switchTo().window(first);
    }
  }

  /** Runs while a new tab hides the first. */
  void inAnotherTab(Runnable action) {
    String first = driver.getWindowHandle();
    driver.switchTo().newWindow(WindowType.TAB);
    try {
      action.run();
    } finally {
      driver.close();
      driver.switchTo().window(first);
    }
  }

  /** The errors and warnings since the last call. */
  List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        // Chromium advises this when a test reads a chart's pixels.
        .filter(message -> !message.contains("willReadFrequently"))
        .toList();
  }

  void screenshot(String name) throws IOException {
    Object png = driver.executeCdpCommand("Page.captureScreenshot", Map.of()).get("data");
    Files.write(
        Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
        Base64.getDecoder().decode(png.toString()));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
