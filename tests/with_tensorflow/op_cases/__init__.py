"""Calls to compare with TensorFlow, in a file for each family of ops."""
