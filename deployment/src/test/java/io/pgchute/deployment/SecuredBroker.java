package io.pgchute.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.ConnectWorker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * The settings of a broker with an authorizer and a listener for SCRAM over TLS. Its plain listener
 * stands for the cluster's administrator.
 */
final class SecuredBroker {
  private static final String STORE_PASSWORD = "test-only";
  private static final Pattern ACL =
      Pattern.compile(
          "(?<who>[^:]+): (?<may>.+) on (?<kind>topic|group)s?(?<prefixed> prefixed)? (?<names>.+?)"
              + "( \\(and Create, unless the topics exist\\))?");

  final int plainPort;
  private final int securePort;
  private final int controllerPort;
  private final Path keys;

  /** Makes a certificate, and leaves it as {@code ca.pem} in the folder. */
  SecuredBroker(Path dir) throws IOException, InterruptedException {
    Set<Integer> ports = new HashSet<>();
    while (ports.size() < 3) {
      ports.add(ConnectWorker.freePort());
    }
    List<Integer> three = List.copyOf(ports);
    plainPort = three.get(0);
    securePort = three.get(1);
    controllerPort = three.get(2);
    keys = dir.resolve("broker.p12");
    keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "SAN=ip:127.0.0.1");
    keytool("-exportcert", "-rfc", "-file", dir.resolve("ca.pem").toString());
  }

  String address() {
    return "127.0.0.1:" + securePort;
  }

  Map<String, String> settings() {
    String listeners = "PLAINTEXT://127.0.0.1:" + plainPort + ",SASL_SSL://" + address();
    Map<String, String> settings = new HashMap<>();
    settings.put("listeners", listeners + ",CONTROLLER://127.0.0.1:" + controllerPort);
    settings.put("advertised.listeners", listeners);
    settings.put(
        "listener.security.protocol.map",
        "PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT");
    settings.put("controller.quorum.voters", "1@127.0.0.1:" + controllerPort);
    settings.put("ssl.keystore.location", keys.toString());
    settings.put("ssl.keystore.password", STORE_PASSWORD);
    settings.put("sasl.enabled.mechanisms", "SCRAM-SHA-512");
    settings.put(
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
        "org.apache.kafka.common.security.scram.ScramLoginModule required;");
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:ANONYMOUS");
    return settings;
  }

  /** Reads a line as {@code pgchute topics} prints it. Its first word is the user. */
  static List<AclBinding> acls(String line) {
    Matcher acl = ACL.matcher(line);
    assertThat(acl.matches()).as(line).isTrue();
    String user = "User:" + acl.group("who").replaceFirst(" .*", "");
    ResourceType kind = ResourceType.fromString(acl.group("kind"));
    PatternType match = acl.group("prefixed") == null ? PatternType.LITERAL : PatternType.PREFIXED;
    List<AclBinding> bindings = new ArrayList<>();
    for (String name : acl.group("names").split(", ")) {
      for (String word : acl.group("may").split(", ")) {
        AclOperation operation = AclOperation.fromString(word.replaceAll("(?<=.)[A-Z]", "_$0"));
        bindings.add(
            new AclBinding(
                new ResourcePattern(kind, name, match),
                new AccessControlEntry(user, "*", operation, AclPermissionType.ALLOW)));
      }
    }
    return bindings;
  }

  private void keytool(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of(arguments));
    command.addAll(List.of("-keystore", keys.toString(), "-storepass", STORE_PASSWORD));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(output).isZero();
  }
}
