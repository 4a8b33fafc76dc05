/** What is special to DNA and RNA: ambiguity codes and complements. */
@NullMarked
package io.sextant.internal.metric.dna;

import org.jspecify.annotations.NullMarked;
