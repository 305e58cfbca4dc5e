"""Rewriting of tf ops that works alike in plain functions and in executor graphs."""
