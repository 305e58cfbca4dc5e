"""A file of ONNX rules for each family of ops. Composites need none: see the decompositions."""
