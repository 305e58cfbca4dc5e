"""The table of decompositions."""

from tf_translate.dialect.ir.rules import RuleTable

DECOMPOSITIONS = RuleTable("tf_translate.dialect.decompositions.rules")

decomposition = DECOMPOSITIONS.register
"""Register a function that builds the named ops from simpler ones.

It gets a Value for each operand, and the attributes by keyword, or all of them as `attributes`. It
calls builders, and returns a Value or a list of them. Where it cannot keep TensorFlow's values, it
raises Declined.
"""
