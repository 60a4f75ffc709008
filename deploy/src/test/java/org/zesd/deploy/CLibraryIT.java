package org.zesd.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the packages' machine code needs of the system that it is put on. */
class CLibraryIT {
  private static final String EACH_FILE =
      """
      tar -xf "$TARBALL" --strip-components=1
      find . -type f | while read -r file; do
        head -c 4 "$file" | grep -aq ELF || continue
        echo "$file" $(readelf -Wd "$file" | grep -E 'RPATH|RUNPATH') \\
          $(readelf -WV "$file" | grep -o 'GLIBC_2.[0-9]*' | sort -V | tail -n 1)
      done
      """;

  private Shell shell;
  private List<String> files;

  @BeforeEach
  void unpack(@TempDir Path folder) {
    shell = new Shell(folder);
    files = shell.run(EACH_FILE).lines().toList();
  }

  private int newestMinorVersion() {
    return files.stream()
        .mapToInt(line -> Integer.parseInt(line.replaceFirst(".*GLIBC_2.", "")))
        .max()
        .orElseThrow();
  }

  @Test
  void noFileHasASearchPathAndBothPackagesDeclareTheNewestVersionThatOneNeeds() {
    assertThat(String.join("\n", files))
        .contains(
            "zesd-client",
            "libzesd.so.0",
            "pmix_mca_psensor_zesd.so",
            "libzesd_sim.so",
            "libjnidispatch.so")
        .doesNotContain("PATH");
    assertThat(shell.run("dpkg-deb --field \"$DEB\" Depends"))
        .contains("libc6 (>= 2." + newestMinorVersion() + ")");
    assertThat(shell.run("rpm -qp --requires \"$RPM\""))
        .contains("libc.so.6(GLIBC_2." + newestMinorVersion() + ")(64bit)");
  }

  @Test
  void everyFileRunsOnTheCLibraryOfRhel8() {
    shell.require("\"$CHECKOUT\"/.dev/stack check glibc-2.28");
    assertThat(newestMinorVersion()).as("%s", files).isLessThanOrEqualTo(28);
  }
}
