"""A file of decompositions for each family of ops."""
