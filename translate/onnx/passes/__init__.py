"""What makes a converted network good: fused layers, channels first, and little shape arithmetic.

These passes work on tf ops and make private ones, so the evaluator can check each of them.
"""
