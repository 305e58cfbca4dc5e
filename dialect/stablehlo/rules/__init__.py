"""The StableHLO rules, a file to a family of ops."""
