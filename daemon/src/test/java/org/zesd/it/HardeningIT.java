package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the C is compiled, as the built files show it. */
class HardeningIT extends Scenario {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "zesd-client",
        "libzesd.so.0",
        "pmix/pmix_mca_psensor_zesd.so",
        "simulator/zesd-sim",
        "simulator/libzesd_sim.so"
      })
  void whatIsShippedIsHardened(String file) {
    assertThat(describe(Product.SHIPPED, file))
        .containsPattern("Type: +DYN")
        .containsPattern("GNU_STACK .* RW ")
        .contains("GNU_RELRO", "BIND_NOW", "__stack_chk_fail")
        .containsPattern("__\\w*printf_chk")
        .doesNotContain("__asan");
  }

  @Test
  void theClientOfTheOtherTestsHasBothSanitizers() {
    assertThat(describe(Product.SANITIZED, "zesd-client"))
        .contains("__asan_report_load", "__ubsan_handle_add_overflow_abort");
  }

  private static String describe(Product product, String file) {
    return Run.of("readelf", "-Whlds", product.folder() + "/lib/" + file)
        .env("LC_ALL", "C")
        .output();
  }
}
