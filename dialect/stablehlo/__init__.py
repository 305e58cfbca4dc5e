"""The StableHLO dialect, and the lowering of flat functions to it."""
