package io.pgchute.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.pgchute.testkit.Shipped;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The plugin is compiled against a later Kafka, and no run takes all of its error paths. */
class OldestApiIT {
  @Test
  void oldestWorkerHasEveryMemberOfKafkaAndSlf4jThatThePluginUses() throws IOException {
    List<AccessTarget> used =
        plugin().stream()
            .flatMap(type -> type.getAccessesFromSelf().stream())
            .<AccessTarget>map(access -> access.getTarget())
            .filter(member -> member.getFullName().matches("org\\.(apache\\.kafka|slf4j)\\..*"))
            .toList();

    try (URLClassLoader worker = oldestWorker()) {
      assertThat(used).hasSizeGreaterThan(100).filteredOn(member -> !has(worker, member)).isEmpty();
    }
  }

  private static JavaClasses plugin() {
    List<Path> classes =
        Stream.of("topics", "connector")
            .map(module -> Shipped.root().resolve(module + "/target/classes"))
            .toList();
    return ArchConfiguration.withThreadLocalScope(
        settings -> {
          settings.setResolveMissingDependenciesFromClassPath(false);
          return new ClassFileImporter().importPaths(classes);
        });
  }

  private static URLClassLoader oldestWorker() throws IOException {
    Path classPath = Shipped.root().resolve("workers/oldest/target/classpath.txt");
    List<URL> jars = new ArrayList<>();
    for (String jar : Files.readString(classPath).strip().split(File.pathSeparator)) {
      jars.add(Path.of(jar).toUri().toURL());
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static boolean has(ClassLoader worker, AccessTarget member) {
    Class<?> owner;
    try {
      owner = worker.loadClass(member.getOwner().getName());
    } catch (ClassNotFoundException e) {
      return false;
    }
    if (!(member instanceof AccessTarget.CodeUnitAccessTarget call)) {
      return Stream.of(owner.getFields()).anyMatch(f -> f.getName().equals(member.getName()));
    }
    Stream<? extends Executable> candidates =
        call.getName().equals("<init>")
            ? Stream.of(owner.getDeclaredConstructors())
            : Stream.of(owner.getMethods())
                .filter(method -> method.getName().equals(call.getName()))
                .filter(m -> m.getReturnType().getName().equals(call.getRawReturnType().getName()));
    List<String> parameters = call.getRawParameterTypes().stream().map(JavaClass::getName).toList();
    return candidates.anyMatch(
        found ->
            Stream.of(found.getParameterTypes()).map(Class::getName).toList().equals(parameters));
  }
}
