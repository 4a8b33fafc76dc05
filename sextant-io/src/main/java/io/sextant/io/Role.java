package io.sextant.io;

/** What a column does that is neither compared nor printed. */
enum Role {
  SAME("--same"),
  DIFFERENT("--different"),
  COUNT("--count-column");

  final String option;

  Role(String option) {
    this.option = option;
  }
}
