package io.sextant.metric;

/** A distance broke a rule that exact search relies on. The message names the objects and a fix. */
public final class MetricViolationException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final boolean scanCures;

  /** Creates the exception for a fault that no plan can search with. */
  public MetricViolationException(String message) {
    super(message);
    problem = message;
    scanCures = false;
  }

  /** Creates the exception for a broken promise that a scan does not rely on. */
  public MetricViolationException(String problem, String advice) {
    super(problem + ". " + advice);
    this.problem = problem;
    scanCures = true;
  }

  /** Returns whether the scan plan searches exactly with this distance all the same. */
  public boolean scanCures() {
    return scanCures;
  }

  /**
   * Returns the message, without the advice to scan, for callers that word that advice themselves.
   */
  public String problem() {
    return problem;
  }
}
