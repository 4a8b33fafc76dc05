package io.sextant.internal.storage.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Creates files that give nobody more access than the files that they replace or join. */
public final class FileAccess {
  private FileAccess() {}

  /** Creates a file of an index, with the index's other files as its models. */
  public static FileChannel createInIndex(Path file) throws IOException {
    List<Path> models = new ArrayList<>();
    Path folder = file.toAbsolutePath().resolveSibling(".");
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(folder, "*.sxt")) {
      siblings.forEach(models::add);
    } catch (DirectoryIteratorException failure) {
      throw failure.getCause();
    }
    models.sort(null); // The commit point comes first, and so gives the owner.
    return create(file, models);
  }

  /**
   * Creates a file with the first model's owner and group, as far as this user may assign them, and
   * with the permissions that all models grant. Without a model it has the system's defaults.
   */
  static FileChannel create(Path file, List<Path> models) throws IOException {
    List<PosixFileAttributes> known = new ArrayList<>();
    for (Path model : models) {
      try {
        known.add(Files.readAttributes(model, PosixFileAttributes.class));
      } catch (NoSuchFileException | UnsupportedOperationException _) {
        // There is no POSIX mode to keep.
      }
    }
    if (known.isEmpty()) {
      return FileChannel.open(file, CREATE_NEW, WRITE);
    }
    // It starts private, since whoever opened it now could go on reading after a later chmod.
    FileChannel channel =
        FileChannel.open(
            file,
            Set.of(CREATE_NEW, WRITE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      copyAccess(known, file);
      return channel;
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  private static void copyAccess(List<PosixFileAttributes> models, Path file) throws IOException {
    var view = Files.getFileAttributeView(file, PosixFileAttributeView.class, NOFOLLOW_LINKS);
    try {
      view.setGroup(models.getFirst().group());
      view.setOwner(models.getFirst().owner());
    } catch (FileSystemException _) {
      // Only root may give a file away, and only a group's members may assign that group.
    }
    PosixFileAttributes created = view.readAttributes();
    char[] mode = "rwxrwxrwx".toCharArray();
    for (PosixFileAttributes model : models) {
      String granted = PosixFilePermissions.toString(model.permissions());
      boolean sameGroup = model.group().equals(created.group());
      for (int bit = 0; bit < mode.length; bit++) {
        // Under another group, the group and the others each get only what both had.
        int counterpart = sameGroup || bit < 3 ? bit : bit < 6 ? bit + 3 : bit - 3;
        if (granted.charAt(bit) == '-' || granted.charAt(counterpart) == '-') {
          mode[bit] = '-';
        }
      }
    }
    try {
      view.setPermissions(PosixFilePermissions.fromString(new String(mode)));
    } catch (FileSystemException _) {
      // Some mounts fix one mode for all files. Anywhere else the file stays private.
    }
  }
}
