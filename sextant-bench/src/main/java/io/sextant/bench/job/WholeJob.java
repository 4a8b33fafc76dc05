package io.sextant.bench.job;

import java.util.List;

/**
 * One job, as Sextant and its peer do it. In a command, a word such as {@code {in}} stands for a
 * path that {@link WholeJobs} knows.
 *
 * @param sextant the launcher's arguments, without the output
 * @param output the extension of both outputs
 * @param check the arguments of {@code compare.py}
 * @param must what the command must reach
 * @param pythonMust the speed-up that a call in a warm Python process must reach
 * @param aim the speed-up over the peer that tuning goes on toward
 */
record WholeJob(
    String name,
    String sextant,
    String output,
    String peerName,
    String peer,
    String check,
    Must must,
    double pythonMust,
    double aim) {

  /** The least that a job must reach. */
  sealed interface Must {}

  /** A speed-up over the peer. */
  record SpeedUp(double times) implements Must {}

  /** A time, on a machine where release 0.1.0 takes {@code baseline} seconds. */
  record Seconds(double most, double baseline) implements Must {}

  static final List<WholeJob> ALL =
      List.of(
          new WholeJob(
              "minilm-search",
              "search {minilm}/minilm-base.npy {minilm}/minilm-query.npy --metric cosine -k 10",
              "tsv",
              "faiss flat",
              "{python} {scripts}/faiss_nearest.py cosine {minilm}/minilm-base.npy"
                  + " {minilm}/minilm-query.npy {out}",
              "nearest 1e-5",
              new SpeedUp(1.5),
              2,
              4),
          new WholeJob(
              "minilm-join",
              "join {minilm}/minilm-base.npy --metric cosine --min-similarity 0.9",
              "tsv",
              "NumPy",
              "{python} {scripts}/numpy_pairs.py {minilm}/minilm-base.npy {out}",
              "pairs 1e-5 0.1",
              new SpeedUp(4),
              5,
              10),
          new WholeJob(
              "surface",
              "join {in}/surface.npy -k 5",
              "parquet",
              "SciPy cKDTree",
              "{python} {scripts}/kdtree_nearest.py {in}/surface.npy {out}",
              "nearest 1e-12",
              new SpeedUp(1.3),
              2,
              4),
          new WholeJob(
              "barcodes",
              "cluster {in}/barcodes.txt --rule components -r 2",
              "tsv",
              "starcode",
              "{starcode} -q -c -d 2 -t {threads} --seq-id -i {in}/barcodes.txt -o {out}",
              "starcode",
              new SpeedUp(1.5),
              2,
              4),
          bestMatch(
              "journals", "jaro-winkler", "name", "journals-left", "journals-right", 8, 10, 25),
          new WholeJob(
              "fashion",
              "search {in}/fashion-mnist-base.npy {in}/fashion-mnist-query.npy -k 10",
              "tsv",
              "faiss flat",
              "{python} {scripts}/faiss_nearest.py euclidean {in}/fashion-mnist-base.npy"
                  + " {in}/fashion-mnist-query.npy {out}",
              "nearest 1e-3",
              new Seconds(0.9, 1.57),
              1.2,
              3),
          new WholeJob(
              "cities",
              "join {in}/cities.csv --column lat,lon --id id --metric haversine -r 5",
              "tsv",
              "pandas, cKDTree",
              "{python} {scripts}/kdtree_cities.py {in}/cities.csv {out}",
              "pairs 1e-8 5",
              new SpeedUp(1),
              1.5,
              3),
          bestMatch(
              "papers", "normalized-levenshtein", "title", "papers-dblp", "papers-acm", 1.5, 4, 10),
          new WholeJob(
              "cdr3",
              "join {in}/cdr3.tsv --column cdr3_aa --id sequence_id -r 1",
              "tsv",
              "CompAIRR",
              "{compairr} -m -d 1 -i -f -g --cdr3 --distance --no-matrix -t {threads}"
                  + " -p {out} {in}/cdr3.tsv",
              "compairr",
              new Seconds(0.6, 1.11),
              1.5,
              3));

  private static WholeJob bestMatch(
      String name,
      String metric,
      String column,
      String left,
      String right,
      double must,
      double pythonMust,
      double aim) {
    String files = "{in}/" + left + ".csv {in}/" + right + ".csv";
    return new WholeJob(
        name,
        "join " + files + " --column " + column + " --id id --metric " + metric + " -k 1",
        "tsv",
        "RapidFuzz",
        "{python} {scripts}/rapidfuzz_best.py " + metric + " " + column + " " + files + " {out}",
        "nearest 1e-6",
        new SpeedUp(must),
        pythonMust,
        aim);
  }
}
