/** What is special to DNA and RNA: ambiguity codes, and the two strands. */
@NullMarked
package io.sextant.internal.metric.dna;

import org.jspecify.annotations.NullMarked;
