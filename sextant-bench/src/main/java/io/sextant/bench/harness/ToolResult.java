package io.sextant.bench.harness;

/**
 * One tool's figures on one workload. A figure that does not apply is NaN.
 *
 * @param seconds the median time for the workload's unit
 * @param shareFound the share of the true hits that the tool found
 * @param speedUp the tool's time over Sextant's on the same queries
 */
public record ToolResult(
    String tool,
    int queries,
    double seconds,
    ToolSession.Build build,
    double shareFound,
    double speedUp,
    String note) {}
