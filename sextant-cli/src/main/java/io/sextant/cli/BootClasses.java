package io.sextant.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Writes a jar for the boot class path, with the classes that Java 25's ahead-of-time cache refuses
 * as they come. The Vector API's module is incubating, which turns the cache off, so its classes
 * are copied out of the running JDK. picocli's class files are too old, so they get stack maps.
 * XZ's jar is sealed, which stops the JVM once the folder that the cache was made in is gone.
 */
final class BootClasses {
  private BootClasses() {}

  /** Takes the path of the jar to write. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path vectorApi = Path.of(URI.create("jrt:/jdk.incubator.vector"));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]), Map.of("create", true));
        FileSystem parser = jarOf(CommandLine.class);
        FileSystem xz = jarOf(Class.forName("org.tukaani.xz.XZ"))) {
      copy(vectorApi, "jdk", jar, bytes -> bytes);
      copy(parser.getPath("/"), "picocli", jar, BootClasses::withStackMaps);
      copy(xz.getPath("/"), "org", jar, bytes -> bytes);
    }
  }

  private static FileSystem jarOf(Class<?> member) throws IOException {
    String jar = member.getProtectionDomain().getCodeSource().getLocation().toString();
    return FileSystems.newFileSystem(Path.of(URI.create(jar)), Map.of("releaseVersion", "runtime"));
  }

  private static void copy(Path root, String folder, FileSystem jar, UnaryOperator<byte[]> change)
      throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve(folder))) {
      for (Path file : files.toList()) {
        Path copy = jar.getPath(root.relativize(file).toString());
        if (Files.isDirectory(file)) {
          Files.createDirectory(copy);
        } else {
          Files.write(copy, change.apply(Files.readAllBytes(file)));
        }
      }
    }
  }

  private static byte[] withStackMaps(byte[] classFile) {
    ClassTransform newer =
        (builder, part) ->
            builder.with(
                part instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                    : part);
    ClassFile format = ClassFile.of();
    return format.transformClass(
        format.parse(classFile),
        newer.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)));
  }
}
