"""Train, tune, score and package a pipeline."""
