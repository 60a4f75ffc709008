package org.zesd.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Host files as people save them, and files that are no host at all. */
class HostFileTest {
  private static final String MACHINE = "<object type=\"Machine\" cpuset=\"0x1\">%s</object>";
  private static final Path AURORA =
      Path.of(
          System.getProperty("zesd.checkout"), "l0-bindings/src/main/simulator/nodes/aurora.xml");

  private static String export(byte[] host) throws InvalidHostException {
    return new String(Topology.of(Host.parse(host), List.of(), List.of()).toXml(), UTF_8);
  }

  private static String document(String inMachine) {
    return "<topology version=\"2.0\">" + MACHINE.formatted(inMachine) + "</topology>";
  }

  static Stream<Named<byte[]>> savedForms() throws Exception {
    String clean = Files.readString(AURORA);
    return Stream.of(
        Named.of("BOM", ("\ufeff" + clean).getBytes(UTF_8)),
        Named.of("UTF-16", clean.replace("UTF-8", "UTF-16").getBytes(StandardCharsets.UTF_16)),
        Named.of("CRLF", clean.replace("\n", "\r\n").getBytes(UTF_8)),
        Named.of("blank first line", ("\n" + clean).getBytes(UTF_8)),
        Named.of("BOM and a blank line", ("\ufeff\r\n" + clean).getBytes(UTF_8)),
        Named.of("comments", clean.replace(">\n", "><!-- a <note> -->\n").getBytes(UTF_8)),
        Named.of("one line", clean.replaceAll(">\\s+<", "><").getBytes(UTF_8)),
        Named.of("single quotes", clean.replace("=\"", " = \"").replace('"', '\'').getBytes(UTF_8)),
        Named.of("wrapped numbers", clean.replace("10 21", "\n  10\n  21").getBytes(UTF_8)),
        Named.of("sorted attributes", throughDom(clean)));
  }

  private static byte[] throughDom(String xml) throws Exception {
    byte[] withoutDoctype = xml.replaceFirst("<!DOCTYPE.*>", "").getBytes(UTF_8);
    Transformer transformer = TransformerFactory.newInstance().newTransformer();
    transformer.setOutputProperty(OutputKeys.INDENT, "yes");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    transformer.transform(
        new DOMSource(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(withoutDoctype))),
        new StreamResult(out));
    return out.toByteArray();
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aSavedFormGivesTheSameExport(byte[] saved) throws Exception {
    assertThat(saved).isNotEqualTo(Files.readAllBytes(AURORA));
    assertThat(export(saved)).isEqualTo(export(Files.readAllBytes(AURORA)));
  }

  static Stream<Arguments> badFiles() throws IOException {
    return Stream.of(
        Arguments.of("truncated", Files.readString(AURORA).substring(0, 5000)),
        Arguments.of("not well-formed", ""),
        Arguments.of("not well-formed", "{\"json\": true}"),
        Arguments.of("<html>", "<html></html>"),
        Arguments.of("version 4.0", document("").replace("2.0", "4.0")),
        Arguments.of("version 1", document("").replace(" version=\"2.0\"", "")),
        Arguments.of("4 MiB", document(" ".repeat(Host.MAX_BYTES))),
        Arguments.of("256 deep", document("<a>".repeat(100_000))),
        Arguments.of("Machine", "<topology version=\"2.0\"/>"),
        Arguments.of("'inf\u00e9', which is not ASCII", document("<inf\u00e9/>")),
        Arguments.of("'nam\u00e9', which is not ASCII", document("<info nam\u00e9=\"a\"/>")),
        Arguments.of("0xzz", document("").replace("0x1", "0xzz")),
        Arguments.of("matrix", Files.readString(AURORA).replace("10 21", "10")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("badFiles")
  @Timeout(5)
  void aBadFileIsRefusedWithItsCauseAndAFix(String cause, String file) {
    assertThatThrownBy(() -> Host.parse(file.getBytes(UTF_8)))
        .isInstanceOf(InvalidHostException.class)
        .hasMessageContainingAll(cause, "with: lstopo")
        .hasMessageNotContaining("\n");
  }

  @Test
  @Timeout(10)
  void nothingIsFetched(@TempDir Path folder) throws Exception {
    Path secret = Files.writeString(folder.resolve("secret"), "secret");
    try (ServerSocketChannel server =
        ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      server.configureBlocking(false);
      String url = "http://127.0.0.1:" + server.socket().getLocalPort() + "/hwloc2.dtd";
      String entity =
          "<!DOCTYPE topology [<!ENTITY e SYSTEM \""
              + secret.toUri()
              + "\"><!ENTITY % p SYSTEM \""
              + url
              + "\">%p;]>";

      assertThat(
              export(("<!DOCTYPE topology SYSTEM \"" + url + "\">" + document("")).getBytes(UTF_8)))
          .contains("Machine");
      assertThatThrownBy(
              () -> export((entity + document("<userdata>&e;</userdata>")).getBytes(UTF_8)))
          .isInstanceOf(InvalidHostException.class);
      assertThat(server.accept()).isNull();
    }
  }
}
