package org.zesd.internal.server.http;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.SecretFile;

/** Makes a TLS context of a certificate chain and its key, in PEM files. */
public final class Pem {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----(.*?)-----END \\1-----", Pattern.DOTALL);
  private static final int SEQUENCE = 0x30;
  private static final int OCTET_STRING = 0x04;
  private static final byte[] VERSION_0 = {2, 1, 0};

  private Pem() {}

  static SSLContext context(Path certFile, Path keyFile) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys(certFile, keyFile), new TrustManager[0], null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new Failure("cannot use " + certFile + ": " + e.getMessage());
    }
  }

  /**
   * Without {@code trusted} it trusts what Java does, and without a key it shows no certificate.
   */
  public static SSLContext clientContext(
      @Nullable Path trusted, @Nullable Path certFile, @Nullable Path keyFile) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          certFile == null || keyFile == null ? null : keys(certFile, keyFile),
          trusted == null ? null : trust(trusted),
          null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new Failure("cannot use the certificates: " + e.getMessage());
    }
  }

  private static KeyManager[] keys(Path certFile, Path keyFile)
      throws GeneralSecurityException, IOException {
    Certificate[] chain = chain(certFile);
    char[] password = "in memory only".toCharArray();
    KeyStore store = emptyStore();
    store.setKeyEntry("zesd", key(keyFile, chain[0].getPublicKey(), certFile), password, chain);
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    return keys.getKeyManagers();
  }

  private static TrustManager[] trust(Path file) throws GeneralSecurityException, IOException {
    KeyStore store = emptyStore();
    for (Certificate certificate : chain(file)) {
      store.setCertificateEntry("trusted-" + store.size(), certificate);
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    return trust.getTrustManagers();
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }

  private static Certificate[] chain(Path file) {
    List<Certificate> chain = new ArrayList<>();
    try {
      for (MatchResult block : blocks(file, "CERTIFICATE")) {
        chain.add(
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(content(block))));
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new Failure(file + " holds a damaged certificate");
    }
    return chain.toArray(Certificate[]::new);
  }

  private static PrivateKey key(Path file, PublicKey owner, Path certFile) {
    MatchResult block = blocks(file, "PRIVATE KEY").get(0);
    if (block.group(1).startsWith("ENCRYPTED") || block.group(2).contains("Proc-Type")) {
      throw new Failure(file + " is encrypted; decrypt it with: openssl pkey -in KEY -out NEW_KEY");
    }
    String signature =
        switch (owner.getAlgorithm()) {
          case "RSA" -> "SHA256withRSA";
          case "EC" -> "SHA256withECDSA";
          case "EdDSA", "Ed25519", "Ed448" -> "EdDSA";
          default -> throw new Failure(certFile + " must be for an RSA, EC or EdDSA key");
        };
    try {
      byte[] pkcs8 =
          block.group(1).equals("PRIVATE KEY") ? content(block) : asPkcs8(content(block), owner);
      PrivateKey key =
          KeyFactory.getInstance(owner.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
      Signature proof = Signature.getInstance(signature);
      proof.initSign(key);
      proof.update(VERSION_0);
      byte[] signed = proof.sign();
      proof.initVerify(owner);
      proof.update(VERSION_0);
      if (proof.verify(signed)) {
        return key;
      }
    } catch (GeneralSecurityException | RuntimeException e) {
      // A key of another kind and a damaged one fail in many ways, whose messages may quote it.
    }
    throw new Failure(file + " is not the key of the first certificate in " + certFile);
  }

  private static List<MatchResult> blocks(Path file, String kind) {
    List<MatchResult> blocks =
        BLOCK
            .matcher(SecretFile.text(file).replace('\u00A0', ' '))
            .results()
            .filter(block -> block.group(1).endsWith(kind))
            .toList();
    if (blocks.isEmpty()) {
      throw new Failure(file + " is not PEM with a BEGIN " + kind + " and an END line");
    }
    return blocks;
  }

  private static byte[] content(MatchResult block) {
    return Base64.getMimeDecoder().decode(block.group(2));
  }

  /**
   * PKCS#8 is a traditional RSA or EC key behind the name of its algorithm, as in the public key.
   */
  private static byte[] asPkcs8(byte[] traditional, PublicKey owner) {
    byte[] info = owner.getEncoded();
    int start = 2 + (info[1] < 0 ? info[1] & 0x7f : 0);
    byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
    return der(SEQUENCE, VERSION_0, algorithm, der(OCTET_STRING, traditional));
  }

  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(content::writeBytes);
    int size = content.size();
    ByteBuffer out = ByteBuffer.allocate(4 + size).put((byte) tag);
    if (size > 0xff) {
      out.put((byte) 0x82).put((byte) (size >> 8));
    } else if (size > 0x7f) {
      out.put((byte) 0x81);
    }
    out.put((byte) size).put(content.toByteArray());
    return Arrays.copyOf(out.array(), out.position());
  }
}
