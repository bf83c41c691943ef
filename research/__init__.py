"""What only we run: the public data sets, the experiments and the bundled models' recipe."""
