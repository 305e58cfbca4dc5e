"""Testing with lit and FileCheck: a suite's configuration, and writing its check lines."""
