package org.zesd.l0;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every size, offset and constant that the bindings declare against the real headers. */
class AbiTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("zesd.checkout"));

  @TempDir Path folder;

  /** A C expression, the header names that it needs, and the value that the bindings assume. */
  record Claim(String expression, String name, long value) {}

  @Test
  void everyClaimHoldsInTheNewestHeaders() throws Exception {
    assertHolds(headers("loader-1.32"), claims());
  }

  @ParameterizedTest
  @ValueSource(strings = {"loader-1.8", "loader-1.20"})
  void everyClaimThatOlderHeadersKnowHoldsThere(String loader) throws Exception {
    Path headers = headers(loader);
    String text =
        Files.readString(headers.resolve("level_zero/ze_api.h"))
            + Files.readString(headers.resolve("level_zero/zes_api.h"));
    Set<String> words = Set.copyOf(Arrays.asList(text.split("\\W+", -1)));
    assertHolds(headers, claims().stream().filter(claim -> words.contains(claim.name())).toList());
  }

  private void assertHolds(Path headers, List<Claim> claims) throws Exception {
    StringBuilder program =
        new StringBuilder(
            "#include <stddef.h>\n#include <stdio.h>\n#include <level_zero/zes_api.h>\nint main(void) {\n");
    for (Claim claim : claims) {
      program.append("printf(\"%1$s = %%ld\\n\", (long) %1$s);\n".formatted(claim.expression()));
    }
    Path source = Files.writeString(folder.resolve("abi.c"), program.append("}\n"));
    Path binary = folder.resolve("abi");
    run("gcc", "-I" + headers, source.toString(), "-o", binary.toString());

    assertThat(claims).hasSizeGreaterThan(100);
    assertThat(run(binary.toString()).lines())
        .containsExactlyElementsOf(
            claims.stream().map(claim -> claim.expression() + " = " + claim.value()).toList());
  }

  private static List<Claim> claims() throws Exception {
    List<Claim> claims = new ArrayList<>();
    for (Object declared : declarations()) {
      if (declared instanceof Struct struct) {
        claims.add(new Claim("sizeof(" + struct.name() + ")", struct.name(), struct.size()));
        if (struct.stype() != null) {
          claims.add(claim(struct.stype()));
          claims.addAll(claims(struct.member("stype", Struct.STYPE_OFFSET, 4)));
          claims.addAll(claims(struct.member("pNext", Struct.NEXT_OFFSET, 8)));
        }
      } else if (declared instanceof Struct.Member member && !member.path().isEmpty()) {
        claims.addAll(claims(member));
      } else if (declared instanceof Constant constant) {
        claims.add(claim(constant));
      } else if (declared instanceof Enumeration enumeration) {
        enumeration.constants().forEach(constant -> claims.add(claim(constant)));
      } else if (declared instanceof Result result && result.code != 0) {
        claims.add(claim(new Constant("ZE_RESULT_ERROR_" + result, result.code)));
      }
    }
    return claims;
  }

  private static List<Claim> claims(Struct.Member member) {
    String struct = member.struct().name();
    return List.of(
        new Claim("offsetof(" + struct + ", " + member.path() + ")", struct, member.offset()),
        new Claim("sizeof(((" + struct + " *) 0)->" + member.path() + ")", struct, member.size()));
  }

  private static Claim claim(Constant constant) {
    return new Claim(constant.name(), constant.name(), constant.value());
  }

  /** The value of every static field in the package, so that no declaration can be forgotten. */
  private static List<Object> declarations() throws Exception {
    List<Object> values = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("target/classes/org/zesd/l0"))) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString().replace(".class", "");
        for (Field field : Class.forName("org.zesd.l0." + name).getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())) {
            field.setAccessible(true);
            Object value = field.get(null);
            values.addAll(
                value instanceof List<?> several ? several : Collections.singleton(value));
          }
        }
      }
    }
    return values;
  }

  private static Path headers(String loader) throws Exception {
    return Path.of(run(CHECKOUT.resolve(".dev/stack").toString(), "include", loader).strip());
  }

  private static String run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(String.join(" ", command)).isZero();
    return output;
  }
}
