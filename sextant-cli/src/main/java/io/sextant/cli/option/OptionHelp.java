package io.sextant.cli.option;

import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;

/** What the help says of each setting's option. */
final class OptionHelp {
  private static final String CHOICES = "One of ${COMPLETION-CANDIDATES}. ";

  private OptionHelp() {}

  /** Returns the label of the option's value, which a flag lacks, a colon and the description. */
  static String of(Setting<?> setting, Operation operation) {
    boolean compares = operation == Operation.COMPARE_EMBEDDINGS;
    return switch (setting.name()) {
      case "k" ->
          operation == Operation.PICK
              ? "N:The number of records to pick."
              : compares
                  ? "N:The nearest that a query asks for. Default: 10."
                  : "N:Find the N nearest, of all or of those that match.";
      case "radius" ->
          compares
              ? "R:That of a range query. Default: the median distance to the k-th nearest."
              : "R:Match at a distance of at most R.";
      case "min_similarity" ->
          "S:Match at a similarity of at least S, under a measure that has one, such as tanimoto.";
      case "ties" -> ":With -k, also find all that tie for the last place.";
      case "count" -> ":Print the number of hits, not the hits.";
      case "how" ->
          "H:inner (default) gives the pairs; left adds each unmatched record of LEFT; anti copies LEFT with only those.";
      case "prefer" ->
          "P:Who represents a group: max:C or min:C for a column, or complete for the most filled cells. Default: by the rule.";
      case "no_text" -> ":Leave the compared text out of the results.";
      case "one_to_one" ->
          ":Put each record of two files in one pair at most, taking the nearest pairs first.";
      case "replace" -> ":Let a record take the place of the one that has its id.";
      case "rule" -> "R:" + CHOICES + "Default: leader, which cannot chain.";
      case "count_column" -> "C:For directional: how many each record stands for. Default: 1.";
      case "min_points" ->
          "N:For dbscan and hdbscan: the records near a core, itself included. Default: 5, or --min-cluster-size.";
      case "min_cluster_size" -> "N:For hdbscan: the fewest records in a cluster. Default: 5.";
      case "method" ->
          compares
              ? "M,...:The methods to compare. Default: all that suit the metric."
              : "M:" + CHOICES + "Default: fastmap.";
      case "dimensions" ->
          compares
              ? "K,...:Each gives a row for each method. Default: 8."
              : "K:The coordinates. Default: 2.";
      case "class" -> "C:A column of classes, for cluster preservation.";
      case "sample" ->
          compares
              ? "N:The objects that each query is measured against. Default: 2000."
              : "N:The records to search for among all. Default: 2000, or fewer if that is slow.";
      case "norm" ->
          "P:For lipschitz and sparsemap-contractive: the Lp distance that coordinates are scaled for. Default: inf.";
      case "largest_set" ->
          "N:For lipschitz and both sparsemaps: the most objects in a set. Default: 32.";
      case "candidate_sets" ->
          "N:For both sparsemaps: the sets drawn for each one kept. Default: 2.";
      case "measured" -> "N:For sparsemap: the members of each set that are measured. Default: 2.";
      case "variant" ->
          "V:For fastmap: original (default), non-euclidean-heuristic or pseudo-euclidean.";
      case "rounds" -> "N:For fastmap: the steps of the search for far pivots. Default: 2.";
      case "axis_ratio" ->
          "B:For fastmap: stop at an axis B times shorter than the first. Default: 100.";
      case "reference_sample" ->
          "S:For metricmap: double (default) keeps K of 2K objects, all keeps the 2K, and equal draws K.";
      case "origin" -> "O:For metricmap: central (default), random, or for vectors mean.";
      case "pivot_pairs" ->
          "P:For fastmap: signed, or absolute to allow negative pairs. Default: by the variant.";
      case "landmarks" ->
          "N:For landmark-mds: the objects that it is fitted to. Default: 4K, and at least 64.";
      case "negative_axes" -> "A:For metricmap: positive-only (default), truncated or signed.";
      case "clean" ->
          "STEP,...:Clean compared text and keys: case, accents, punctuation, order (of words), blanks,"
              + " or standard for the first three.";
      case "ignore_case" -> ":The same as --clean case.";
      case "both_strands" -> ":Also try the reverse complement of DNA or RNA.";
      case "iupac" -> ":Let the ambiguity codes of DNA or RNA match, such as N and R.";
      case "same" -> "C:Match only records that agree in all these columns. Repeatable.";
      case "different" -> "C:Match only records that differ in each of these columns. Repeatable.";
      case "where" ->
          "C=V:Match only records that pass this; also C!=V, 'C>=V', 'C<=V', 'C>V' and 'C<V'. Repeatable.";
      case "metric" ->
          "NAME:The distance, as NAME or NAME:key=value ('sextant metrics' lists them), or your own as My.java."
              + " Default: levenshtein for text, euclidean for vectors, hamming for hex, tanimoto for FPS.";
      case "matrix" ->
          "mpam|FILE:The costs for weighted-edit, or for substitution, which it implies. Default: mpam.";
      case "field" ->
          "[WEIGHT*]C=METRIC:A term of a weighted sum over columns, like '0.5*2-4=euclidean'. Repeatable.";
      case "if_missing" ->
          "D,...:The distance of a field that is empty on either side: one for all, or one for each. Default: inf, no match.";
      case "column" ->
          "C,...:The columns to compare: by name, by number from 1, or as a range like 2-141.";
      case "id" -> "C:The column of ids. Default: the record's number from 0.";
      case "keep" -> "C,...:Columns to copy to the output.";
      case "input_format" -> "F:" + CHOICES + "Default: by name and content.";
      case "as" -> "hex|integer:Read the compared cells as bits: hex digits, or hashes in decimal.";
      case "missing" ->
          "LIST:The spellings of an empty cell, or '' for none. Default: NULL, N/A, NaN and the like.";
      case "encoding" ->
          "E:The first file's encoding, unless it has a byte-order mark. Default: UTF-8.";
      case "delimiter" -> "D:What separates cells; 'tab' for a tab. Default: by content.";
      case "sheet" ->
          "S:A workbook's sheet, by name or by number from 1. Default: the first with data.";
      case "header" -> ":Whether a table has a row of column names. Default: by content.";
      case "fragments" ->
          "K:Compare every window of K letters of each sequence. Ids are RECORD:OFFSET.";
      case "limit" -> "N:Read only N records, or fragments, of DATA or of each side of a join.";
      case "query_limit" ->
          compares
              ? "N:The most objects held out as queries. Default: 100."
              : "N:Use only N queries.";
      case "right_column" -> "C,...:The second file's --column, if it differs.";
      case "right_id" -> "C:Its --id.";
      case "right_keep" -> "C,...:Its --keep.";
      case "right_same" -> "C:Its --same, in the same order.";
      case "right_different" -> "C:Its --different, in the same order.";
      case "right_where" -> "C=V:Its --where, or '' for none.";
      case "right_field" -> "C:Its columns for a --field. Give one for each, in the same order.";
      case "right_format" -> "F:Its --input-format.";
      case "right_encoding" -> "E:Its --encoding. Default: UTF-8.";
      case "right_delimiter" -> "D:Its --delimiter.";
      case "right_sheet" -> "S:Its --sheet.";
      case "right_header" -> ":Its --header.";
      case "output_format" -> "F:" + CHOICES + "Default: by FILE's extension, else tsv.";
      case "raw" -> ":Put no apostrophe before CSV text that a spreadsheet would run as a formula.";
      case "threads" -> "N:Default: all cores.";
      case "seed" -> "N:Seeds random choices. Default: 0.";
      case "plan" -> "P:" + CHOICES + "Default: auto.";
      case "pivots" -> "N:The pivots of the table, or of each node with --plan mvp (default: 2).";
      case "pivot_selection" ->
          "S:One of greedy (default), random, fft, pca, covariance, correlation, information.";
      case "fanout" -> "N:For mvp: the parts that each pivot cuts into. Default: 3.";
      case "leaf_size" -> "N:For mvp: the most objects in a leaf. Default: 100.";
      case "partition" -> "P:For mvp: clustering (default) or balanced.";
      case "memory_budget" ->
          "BYTES:The most that the index keeps beside the objects, such as 500m or 2g.";
      case "build_call_budget" ->
          "CALLS:The most distance calls that the build makes, such as 200k or 5m.";
      default -> throw new IllegalStateException(setting + " has no help");
    };
  }
}
