package io.pgchute.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  @TempDir Path dir;

  @Test
  void deletesItsOwnFilesAndNoOthers() throws Exception {
    Files.writeString(dir.resolve("mine"), "");
    try (Workspace workspace = new Workspace(dir, false)) {
      assertThat(workspace.input("rows", file -> Files.writeString(file, "1"))).hasContent("1");
    }
    assertThat(dir.toFile().list()).containsExactly("mine");
  }

  @Test
  void keepsWholeInputsForNextTime() throws Exception {
    Workspace.Maker failing =
        file -> {
          Files.writeString(file, "half");
          throw new IOException("disk full");
        };
    try (Workspace workspace = new Workspace(dir, true)) {
      workspace.input("rows", file -> Files.writeString(file, "1"));
      assertThatThrownBy(() -> workspace.input("broken", failing)).hasMessage("disk full");
    }
    try (Workspace workspace = new Workspace(dir, true)) {
      assertThat(workspace.input("rows", failing)).hasContent("1");
    }
    assertThat(dir.toFile().list()).containsExactly("rows");
  }
}
