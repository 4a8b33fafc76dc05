package io.sextant.io.internal.format.bio;

import io.sextant.io.internal.format.text.LineFormat;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;

/** The formats of sequences and of chemical fingerprints. */
public enum BioFormat implements LineFormat {
  FASTA,
  FASTQ,
  FPS;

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
      case FASTA -> Fasta.open(input);
      case FASTQ -> new Fastq(input);
      case FPS -> Fps.open(input, options);
    };
  }
}
