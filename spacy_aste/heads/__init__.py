"""The two methods in plain PyTorch. A head turns word vectors into triplets, or into a loss."""
