package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** The versions of hwloc that must read our file, each with both of its XML parsers. */
enum Hwloc {
  // Debian's come first, so that they are tested even where conda-forge ends a test with a skip.
  DEBIAN_MINIMAL("hwloc-2.9", false),
  DEBIAN_LIBXML("hwloc-2.9", true),
  NEWEST_MINIMAL("hwloc-newest", false),
  NEWEST_LIBXML("hwloc-newest", true);

  private final String stack;
  private final boolean libxml;

  Hwloc(String stack, boolean libxml) {
    this.stack = stack;
    this.libxml = libxml;
  }

  boolean usesLibxml() {
    return libxml;
  }

  /** One of its tools, with all warnings and consistency checks turned on. */
  Run tool(String... command) {
    return Run.of(command)
        .under(Scenario.stack(stack))
        .env("HWLOC_LIBXML", libxml ? 1 : 0)
        .env("HWLOC_XML_VERBOSE", 1)
        .env("HWLOC_HIDE_ERRORS", 0)
        .env("HWLOC_DEBUG_CHECK", 1);
  }

  /** Has it load a file, unfiltered, and write back what it understood. */
  Run reexport(Path xml) {
    return tool("lstopo-no-graphics", "--if", "xml", "-i", xml.toString())
        .args("--disallowed", "--filter", "all:all", "--of", "xml", "-");
  }

  /** What it finds in a file, which must load without a warning. */
  HwlocView read(Path xml) {
    Run.Result lstopo = reexport(xml).finish().succeeded();
    assertThat(lstopo.err()).as("warnings of %s about %s", this, xml).isEmpty();
    return HwlocView.parse(lstopo.out());
  }
}
