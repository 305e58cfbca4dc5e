"""Shrink a module while a test still succeeds on it."""
