/** HDF5 datasets. */
@NullMarked
package io.sextant.io.internal.format.hdf5;

import org.jspecify.annotations.NullMarked;
