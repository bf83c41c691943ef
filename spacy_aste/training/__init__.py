"""From data to a finished model: training, pretraining, tuning, experiments and their plots."""
