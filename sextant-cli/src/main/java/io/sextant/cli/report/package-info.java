/** Self-contained HTML pages with tables and plots. They hold no script and load nothing. */
@NullMarked
package io.sextant.cli.report;

import org.jspecify.annotations.NullMarked;
