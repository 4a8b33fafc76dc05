/** Embeddings by the distances to reference sets: Lipschitz and SparseMap. */
@NullMarked
package io.sextant.internal.embed.lipschitz;

import org.jspecify.annotations.NullMarked;
