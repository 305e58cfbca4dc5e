"""The table of ONNX rules."""

from tf_translate.dialect.ir.rules import RuleTable

ONNX_RULES = RuleTable("tf_translate.translate.onnx.rules")

onnx_rule = ONNX_RULES.register
"""Register a function that writes the ONNX nodes for the named ops.

It gets a Value for each operand, the attributes by keyword, and `op` and `opset` if it asks. It
returns a Value or a list of them. Where it cannot keep TensorFlow's values, it raises Declined.
"""
