"""The built-in kernels, in a file for each family of ops."""
