"""From words to vectors: one interface, with PyTorch and int8 ONNX Runtime behind it."""
