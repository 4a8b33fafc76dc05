package io.sextant.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.ToolSession;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The peers in {@code peers.py}, whose opening comment gives the protocol. */
public record Python(
    String interpreter, String fpSim2Interpreter, String edlibInterpreter, Path script) {
  public Tool<String> rapidFuzz() {
    return served("RapidFuzz", Accuracy.EXACT, "rapidfuzz");
  }

  /** For the nearest among long texts, where a narrow band saves more than SIMD lanes do. */
  public Tool<String> rapidFuzzWithFallingCutOff() {
    return served("RapidFuzz", Accuracy.EXACT, "rapidfuzz-falling");
  }

  public Tool<String> rapidFuzzJoin() {
    return served("RapidFuzz", Accuracy.EXACT, "rapidfuzz-join");
  }

  public Tool<String> rapidFuzzNormalizedJoin() {
    return served("RapidFuzz", Accuracy.EXACT, "rapidfuzz-normalized-join");
  }

  /** Its time leaves out the cutting and weighing of the queries, which Sextant's includes. */
  public Tool<String> sparseDotTopn() {
    return served("sparse_dot_topn", Accuracy.FLOAT, "sparse-dot-topn");
  }

  public <T> Tool<T> kdTreeJoinOnSphere() {
    return served("SciPy cKDTree", Accuracy.FLOAT, "ckdtree-sphere-join");
  }

  public <T> Tool<T> kdTreeNearestJoin() {
    return served("SciPy cKDTree", Accuracy.DOUBLE, "ckdtree-nearest-join");
  }

  public <T> Tool<T> faiss() {
    return served("faiss flat", Accuracy.FLOAT, "faiss");
  }

  public <T> Tool<T> faissCosine() {
    return served("faiss flat", Accuracy.FLOAT, "faiss-cosine");
  }

  public <T> Tool<T> faissProduct() {
    return served("faiss flat", Accuracy.FLOAT, "faiss-product");
  }

  public <T> Tool<T> faissOneAtATime() {
    return served("faiss flat", Accuracy.FLOAT, "faiss-single");
  }

  public Tool<Bits> faissBinary() {
    return served("faiss binary flat", Accuracy.EXACT, "faiss-binary");
  }

  public Tool<Bits> faissMultiHash() {
    return served("faiss multi-hash", Accuracy.EXACT, "faiss-multi-hash");
  }

  /** Runs in an environment of its own. */
  public Tool<Bits> fpSim2() {
    return under(fpSim2Interpreter).served("FPSim2", Accuracy.FLOAT, "fpsim2");
  }

  /** For the nearest runs of texts, under a falling cut-off. Runs in an environment of its own. */
  public Tool<String> edlibInfix() {
    return under(edlibInterpreter).served("edlib", Accuracy.EXACT, "edlib-infix");
  }

  private Python under(String other) {
    return new Python(other, fpSim2Interpreter, edlibInterpreter, script);
  }

  public <T> Tool<T> kdTree() {
    return served("SciPy cKDTree", Accuracy.DOUBLE, "ckdtree");
  }

  /** Takes latitudes and longitudes, and searches their unit vectors. */
  public <T> Tool<T> kdTreeOnSphere() {
    return served("SciPy cKDTree", Accuracy.FLOAT, "ckdtree-sphere");
  }

  /** The neighbours listed in a gzipped ivecs file, at distances that NumPy works out. */
  public <T> Tool<T> published(Callable<Path> groundTruth) {
    return new Tool<>(
        "Published ground truth",
        Accuracy.EXACT,
        task -> new Server(command("published", "--truth=" + groundTruth.call()), task));
  }

  /** Returns the start of a command that runs the script. */
  public List<String> command(String... arguments) {
    return Stream.concat(Stream.of(interpreter, script.toString()), Stream.of(arguments)).toList();
  }

  private <T> Tool<T> served(String name, Accuracy accuracy, String peer) {
    return new Tool<>(name, accuracy, task -> new Server(command(peer), task));
  }

  /** A Python process that holds one peer's index and times its own searches. */
  private static final class Server implements ToolSession {
    private final Process process;
    private final OutputStream requests;
    private final BufferedReader replies;
    private final Build build;

    <T> Server(List<String> command, Task<T> task) throws IOException {
      ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
      builder.command().add(task.goal().option());
      for (String library : List.of("OMP", "OPENBLAS", "MKL")) {
        builder.environment().put(library + "_NUM_THREADS", "1");
      }
      process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      requests = process.getOutputStream();
      replies = process.inputReader(UTF_8);
      send(task.type(), task.items());
      send(task.type(), task.queries());
      build = new Build(readNumber(), readNumber());
    }

    @Override
    public Pass search(int queries) throws IOException {
      sendLine(queries);
      double seconds = readNumber();
      return new Pass(
          seconds, Tsv.answers(replies.lines().takeWhile(row -> !row.isEmpty()), queries));
    }

    @Override
    public Build build() {
      return build;
    }

    @Override
    public void close() {
      process.destroy();
    }

    private <T> void send(DataType<T> type, List<T> objects) throws IOException {
      if (type instanceof VectorType<T> vectors) {
        double[] row = new double[vectors.length(objects.getFirst())];
        ByteBuffer bytes = ByteBuffer.allocate(row.length * Double.BYTES);
        sendLine(objects.size() + " " + row.length);
        for (T vector : objects) {
          vectors.toDoubles(vector, row);
          bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer().put(row);
          requests.write(bytes.array());
        }
      } else if (objects.getFirst() instanceof Bits first) {
        ByteBuffer bytes = ByteBuffer.allocate(first.words() * Long.BYTES);
        sendLine(objects.size() + " " + first.words());
        for (T bits : objects) {
          bytes.order(ByteOrder.nativeOrder()).asLongBuffer().put(((Bits) bits).toLongArray());
          requests.write(bytes.array());
        }
      } else {
        sendLine(objects.size() + " 0");
        for (T text : objects) {
          sendLine(text);
        }
      }
    }

    private void sendLine(Object line) throws IOException {
      requests.write((line + "\n").getBytes(UTF_8));
    }

    private double readNumber() throws IOException {
      requests.flush();
      String line = replies.readLine();
      if (line == null) {
        throw new IOException("peers.py ended early");
      }
      return Double.parseDouble(line);
    }
  }
}
