/** What this module shares with the command line. It is no API, and may change in any release. */
@NullMarked
package io.sextant.io.internal;

import org.jspecify.annotations.NullMarked;
