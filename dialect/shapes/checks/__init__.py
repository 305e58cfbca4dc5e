"""What TensorFlow's MLIR checks of single ops, where that is not just the op's shape rule."""
