/** Experiments on clusters, plans, growth, saved indexes and large inputs. */
@NullMarked
package io.sextant.bench.experiment;

import org.jspecify.annotations.NullMarked;
