"""The table of StableHLO rules."""

from tf_translate.dialect.ir.rules import RuleTable

DEPENDS_ON_DATA = "the shape of its result depends on the data"
"""The usual reason to decline."""

STABLEHLO_RULES = RuleTable("tf_translate.dialect.stablehlo.rules")

stablehlo_rule = STABLEHLO_RULES.register
"""Register a function that writes the StableHLO ops for the named ops.

It gets a value of static shape for each operand, the attributes by keyword, and `op` and
`result_shape` if it asks. Where it cannot keep TensorFlow's values, it raises Declined.
"""
