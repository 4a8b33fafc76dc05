package io.sextant.internal.storage.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sextant.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs({OS.LINUX, OS.MAC})
class DraftFileTest {
  @TempDir Path folder;

  /** Starts a draft, prints its path, and waits to be killed. */
  public static void main(String[] arguments) throws IOException {
    try (DraftFile draft = new DraftFile(Path.of(arguments[0]))) {
      draft.open().write(1);
      System.out.println(draft.path());
      System.out.println(System.in.read());
    }
  }

  private static void write(Path file) throws IOException {
    try (DraftFile draft = new DraftFile(file)) {
      draft.open().write("new".getBytes(UTF_8));
      draft.commit();
    }
  }

  @Test
  void theNextDraftRemovesThatOfAKilledRunAndNoOther() throws Exception {
    Path recent = Files.createFile(folder.resolve(".sextant-1f.part"));
    Path old = Files.createFile(folder.resolve(".sextant-2f.part"));
    Path foreign = Files.createFile(folder.resolve(".sextant-notes.part"));
    Files.setLastModifiedTime(foreign, FileTime.fromMillis(0));
    Files.setLastModifiedTime(old, FileTime.fromMillis(0));
    Process child = ChildJvm.of(DraftFileTest.class, folder.resolve("theirs").toString()).start();
    try (BufferedReader output = child.inputReader();
        DraftFile ours = new DraftFile(folder.resolve("ours"))) {
      ours.open();
      Path theirs = Path.of(output.readLine());
      write(folder.resolve("out"));
      assertThat(theirs).exists();

      // Seen from another container, only the lock shows that the draft is in use.
      Path unknownProcess = Files.move(theirs, folder.resolve(".sextant-1-1-3f.part"));
      write(folder.resolve("out"));
      Files.move(unknownProcess, theirs);

      child.destroyForcibly().waitFor();
      write(folder.resolve("out"));
      assertThat(theirs).doesNotExist();
      assertThat(ours.path()).exists();
    } finally {
      child.destroyForcibly();
    }
    assertThat(folder.toFile().listFiles())
        .containsExactlyInAnyOrder(
            recent.toFile(), foreign.toFile(), folder.resolve("out").toFile());
  }

  @Test
  void aReplacedFileKeepsItsModeOwnerAndGroup() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    write(file);
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");

    assumeTrue(System.getProperty("user.name").equals("root"));
    Files.setAttribute(file, "unix:uid", 1234);
    Files.setAttribute(file, "unix:gid", 4321);
    Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
    write(file);
    assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);
  }
}
