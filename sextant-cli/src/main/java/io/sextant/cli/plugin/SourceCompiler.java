package io.sextant.cli.plugin;

import io.sextant.metric.Metric;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one Java file in memory, against Sextant's own classes, and loads the result. */
final class SourceCompiler extends ClassLoader {
  private final Map<String, byte[]> classFiles;

  private SourceCompiler(Map<String, byte[]> classFiles) {
    super(SourceCompiler.class.getClassLoader());
    this.classFiles = classFiles;
  }

  /** Returns the classes of what {@link #compile} gave, not yet initialised. */
  static List<Class<?>> load(Map<String, byte[]> classFiles) {
    SourceCompiler loader = new SourceCompiler(classFiles);
    List<Class<?>> classes = new ArrayList<>();
    for (String name : classFiles.keySet()) {
      try {
        classes.add(loader.loadClass(name));
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    return classes;
  }

  /** Returns the class files of {@code file}, by the names of their classes. */
  static Map<String, byte[]> compile(Path file) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new UserCodeException(file + ": this Java has no compiler; run Sextant on a JDK");
    }
    Map<String, byte[]> classFiles = new TreeMap<>();
    DiagnosticCollector<JavaFileObject> report = new DiagnosticCollector<>();
    List<String> options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-cp", classPath()));
    if (getSystemResource("jdk/incubator/vector/Vector.class") != null) {
      options.add("--add-modules=jdk.incubator.vector");
    }
    try (JavaFileManager files =
        capturing(javac.getStandardFileManager(null, null, null), classFiles)) {
      List<JavaFileObject> sources = List.of(source(file));
      if (!javac.getTask(Writer.nullWriter(), files, report, options, null, sources).call()) {
        throw failure(file, report);
      }
      return classFiles;
    } catch (IOException e) {
      throw new UserCodeException(
          file + (Files.exists(file) ? ": cannot read it as UTF-8 text" : ": no such file"));
    }
  }

  /** Spark loads Sextant from a jar that is not on the process's class path. */
  private static String classPath() {
    String path = System.getProperty("java.class.path");
    // An ahead-of-time cache knows only where the jar lay when the cache was made.
    if (getSystemClassLoader().equals(Metric.class.getClassLoader())) {
      return path;
    }
    URL own = Metric.class.getProtectionDomain().getCodeSource().getLocation();
    return path + File.pathSeparator + Path.of(URI.create(own.toString()));
  }

  private static JavaFileObject source(Path file) throws IOException {
    // javac takes a byte-order mark for an illegal character.
    String text = Files.readString(file).replaceFirst("^\uFEFF", "");
    return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }

      @Override
      public boolean isNameCompatible(String className, Kind kind) {
        return !className.endsWith("-info"); // As with `java My.java`, any class name will do.
      }
    };
  }

  private static UserCodeException failure(Path file, DiagnosticCollector<?> report) {
    var errors =
        report.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).toList();
    if (errors.isEmpty()) {
      return new UserCodeException(file + ": the compiler failed without a message");
    }
    Diagnostic<?> first = errors.getFirst();
    String message = first.getMessage(Locale.ROOT).strip();
    return new UserCodeException(
        (file + ", line " + first.getLineNumber() + ": does not compile: ")
            + message.replaceAll("\\s*\\R\\s*", "; ").replaceAll(" +", " ")
            + (errors.size() > 1 ? " (the first of " + errors.size() + " errors)" : ""));
  }

  private static JavaFileManager capturing(JavaFileManager files, Map<String, byte[]> classFiles) {
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
              @Override
              public void close() {
                classFiles.put(name, toByteArray());
              }
            };
          }
        };
      }
    };
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] classFile = classFiles.get(name);
    if (classFile == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, classFile, 0, classFile.length);
  }
}
