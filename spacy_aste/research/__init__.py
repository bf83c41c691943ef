"""The public data sets, the papers' experiments and diagnostics, and the bundled model's recipe."""
