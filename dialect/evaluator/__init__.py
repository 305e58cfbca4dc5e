"""Run flat functions on NumPy arrays."""
