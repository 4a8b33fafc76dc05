/** Sequences and fingerprints: FASTA, FASTQ and FPS. */
@NullMarked
package io.sextant.io.internal.format.bio;

import org.jspecify.annotations.NullMarked;
