package io.sextant.io.internal.format.bio;

import io.sextant.io.internal.format.text.LineFormat;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;
import java.util.List;

/** The formats of sequences and of chemical fingerprints. */
public enum BioFormat implements LineFormat {
  FASTA,
  FASTQ,
  FPS;

  /** The choice of the only column of FASTA and FASTQ. */
  public static final List<String> SIZE = List.of("size");

  @Override
  public boolean recognises(Input input) throws IOException {
    return switch (this) {
      case FASTA -> Fasta.recognises(input);
      case FASTQ -> Fastq.recognises(input);
      case FPS -> Fps.recognises(input);
    };
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    return switch (this) {
      case FASTA -> Fasta.open(input).choosing(options);
      case FASTQ -> new Fastq(input).choosing(options);
      case FPS -> Fps.open(input, options);
    };
  }
}
