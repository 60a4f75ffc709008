package org.zesd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files that are checked in and made by code. {@code ./dev refresh} writes them anew. */
public final class Generated {
  private static final Path CHECKOUT = Path.of(System.getProperty("zesd.checkout"));

  private Generated() {}

  public static void assertFile(String name, String text) throws IOException {
    Path file = CHECKOUT.resolve(name);
    if (Boolean.getBoolean("zesd.rewrite")) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    }
    assertThat(file)
        .as("%s is current; if the change is meant, run ./dev refresh", name)
        .hasContent(text);
  }

  /** The same for the first part of a file that a pattern matches. */
  public static void assertPart(String name, String pattern, String text) throws IOException {
    Matcher part = Pattern.compile(pattern).matcher(Files.readString(CHECKOUT.resolve(name)));
    assertThat(part.find()).as("%s has %s", name, pattern).isTrue();
    assertFile(name, part.replaceFirst(Matcher.quoteReplacement(text)));
  }
}
