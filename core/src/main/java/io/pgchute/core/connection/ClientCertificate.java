package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLException;

/** The client's certificate, with its key in a form that OpenSSL writes or the driver reads. */
final class ClientCertificate {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN (RSA |EC |ENCRYPTED |)PRIVATE KEY-----([^-]*+)-----END");
  private static final int SEQUENCE = 0x30;
  private static final int OCTET_STRING = 0x04;
  private static final byte[] VERSION_0 = {0x02, 0x01, 0x00};

  private ClientCertificate() {}

  /** As in libpq, a certificate file that does not exist means that none is offered. */
  static KeyManager[] load(Path certificate, Path key, char[] password) throws SSLException {
    boolean bundle = key.toString().matches(".*\\.(p12|pfx)");
    if (!bundle && !Files.exists(certificate)) {
      return new KeyManager[0];
    }
    List<X509Certificate> chain = bundle ? List.of() : Certificates.read(certificate);
    if (!Files.isRegularFile(key)) {
      throw new SSLException("the key " + key + " does not exist; name it in sslkey");
    }
    if (!FileModes.isPrivateKey(key)) {
      throw new SSLException("others can access the key " + key + ", so run chmod 600 on it");
    }
    try {
      KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
      factory.init(
          bundle ? KeyStore.getInstance(key.toFile(), password) : store(chain, key, password),
          password);
      return factory.getKeyManagers();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new SSLException(
          "the key "
              + key
              + " cannot be read: check sslpassword and that the key belongs to the certificate,"
              + " or convert it with openssl pkcs8 -topk8",
          e);
    }
  }

  private static KeyStore store(List<X509Certificate> chain, Path file, char[] password)
      throws IOException, GeneralSecurityException {
    PublicKey publicKey = chain.get(0).getPublicKey();
    PrivateKey key =
        KeyFactory.getInstance(publicKey.getAlgorithm())
            .generatePrivate(pkcs8(Files.readAllBytes(file), publicKey, password));
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry("client", key, password, chain.toArray(X509Certificate[]::new));
    return store;
  }

  private static PKCS8EncodedKeySpec pkcs8(byte[] content, PublicKey publicKey, char[] password)
      throws IOException, GeneralSecurityException {
    Matcher pem = PEM.matcher(new String(content, ISO_8859_1));
    if (!pem.find()) {
      // In DER, a plain key starts with its version and an encrypted one with its algorithm.
      boolean encrypted = content.length > 8 && content[headerSize(content, 0)] == SEQUENCE;
      return encrypted ? decrypted(content, password) : new PKCS8EncodedKeySpec(content);
    }
    byte[] der = Base64.getMimeDecoder().decode(pem.group(2));
    return switch (pem.group(1)) {
      case "" -> new PKCS8EncodedKeySpec(der);
      case "ENCRYPTED " -> decrypted(der, password);
      default -> wrapped(der, publicKey);
    };
  }

  private static PKCS8EncodedKeySpec decrypted(byte[] der, char[] password)
      throws IOException, GeneralSecurityException {
    EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(der);
    AlgorithmParameters parameters = info.getAlgParameters();
    // Java 17 gives the cipher's name for the PBES2 scheme only through its parameters.
    boolean pbes2 = List.of("PBES2", "1.2.840.113549.1.5.13").contains(info.getAlgName());
    String name = pbes2 ? String.valueOf(parameters) : info.getAlgName();
    Cipher cipher = Cipher.getInstance(name);
    cipher.init(
        Cipher.DECRYPT_MODE,
        SecretKeyFactory.getInstance(name).generateSecret(new PBEKeySpec(password)),
        parameters);
    return info.getKeySpec(cipher);
  }

  /** PKCS #8 is a traditional key after its algorithm, and the public key starts with that too. */
  private static PKCS8EncodedKeySpec wrapped(byte[] traditional, PublicKey publicKey) {
    byte[] info = publicKey.getEncoded();
    int start = headerSize(info, 0);
    byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + (info[start + 1] & 0x7f));
    return new PKCS8EncodedKeySpec(
        element(SEQUENCE, VERSION_0, algorithm, element(OCTET_STRING, traditional)));
  }

  private static int headerSize(byte[] der, int at) {
    return der[at + 1] < 0 ? 2 + (der[at + 1] & 0x03) : 2;
  }

  private static byte[] element(int tag, byte[]... parts) {
    int size = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (size > 0xff) {
      out.write(0x82);
      out.write(size >> 8);
    } else if (size > 0x7f) {
      out.write(0x81);
    }
    out.write(size);
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
