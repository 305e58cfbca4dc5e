"""Composite ops in terms of core ops. The evaluator and every lowering share them."""
