package org.zesd.internal.cli.top;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Threads;

/** The whole screen and single keys, through stty. Closing it, or any exit, puts all back. */
public final class Terminal implements AutoCloseable {
  /** The key that stands for anything that only needs the screen drawn again. */
  public static final char REDRAW = 0;

  private static final String ENTER = "\033[?1049h\033[?25l";
  private static final String LEAVE = "\033[0m\033[?25h\033[?1049l";

  /** In characters. */
  public record Size(int columns, int rows) {}

  private final BlockingQueue<Character> keys = new ArrayBlockingQueue<>(64);
  private final String settings = stty("-g");
  private final Thread onExit = new Thread(this::restore);
  private boolean restored;

  public Terminal() {
    Runtime.getRuntime().addShutdownHook(onExit);
    // Being suspended would leave the shell on our screen.
    stty("-icanon", "-echo", "min", "1", "susp", "undef");
    System.out.print(ENTER);
    Threads.start("keys", this::readKeys);
  }

  public static boolean isPresent() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/1"))
              .toString()
              .matches("/dev/(pts/.*|tty.*|console)")
          && !"dumb".equals(System.getenv("TERM"));
    } catch (IOException e) {
      return false;
    }
  }

  public Size size() {
    Matcher size = Pattern.compile("([1-9][0-9]{0,4}) ([1-9][0-9]{0,4})").matcher(stty("size"));
    return size.matches()
        ? new Size(Integer.parseInt(size.group(2)), Integer.parseInt(size.group(1)))
        : new Size(80, 24);
  }

  public synchronized void draw(List<String> lines) {
    if (!restored) {
      // Erasing comes first, since after a full line it would take the last character.
      System.out.writeBytes(
          ("\033[H\033[K" + String.join("\r\n\033[K", lines) + "\033[J").getBytes(UTF_8));
      System.out.flush();
    }
  }

  public void wake() {
    keys.offer(REDRAW);
  }

  public char nextKey(Duration limit) {
    try {
      return Objects.requireNonNullElse(
          keys.poll(2 * limit.toMillis(), TimeUnit.MILLISECONDS), REDRAW);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return 'q';
    }
  }

  private void readKeys() {
    try (InputStream tty = new FileInputStream("/dev/tty")) {
      for (int key = tty.read(); key >= 0; key = tty.read()) {
        // The arrow keys' sequences end in these letters.
        keys.offer(key == 'A' ? 'k' : key == 'B' ? 'j' : (char) key);
      }
    } catch (IOException e) {
      // Without a keyboard the screen still refreshes, until a signal ends it.
    }
  }

  /** Gives "" if there is no stty, or no terminal for it. */
  private static String stty(String... arguments) {
    ProcessBuilder command = new ProcessBuilder("stty", "-F", "/dev/tty");
    command.command().addAll(List.of(arguments));
    try {
      return Subprocess.run(command, Duration.ofSeconds(5), 1024).output().toString(UTF_8).strip();
    } catch (IOException e) {
      return "";
    }
  }

  private synchronized void restore() {
    if (!restored) {
      restored = true;
      System.out.print(LEAVE);
      System.out.flush();
      stty(settings);
    }
  }

  @Override
  public void close() {
    restore();
  }
}
