"""The table of ONNX rules, and what a user's rule calls. It loads without the `onnx` package."""

from typing import Any

from tf_translate.dialect.ir.rules import RuleTable

ONNX_RULES = RuleTable("tf_translate.translate.onnx.rules")

onnx_rule = ONNX_RULES.register
"""Register a function that writes the ONNX nodes for the named ops.

It gets a Value for each operand, the attributes by keyword, and `op` and `opset` if it asks. It
returns a Value or a list of them. Where it cannot keep TensorFlow's values, it raises Declined.
"""


def onnx_node(op_type: str, *inputs: Any, outputs: int = 1, **attrs: Any) -> Any:
    """Add an ONNX node from within a rule. Gives its output, or a list if it has several."""
    from tf_translate.translate.onnx.builder import nodes

    results = nodes(op_type, *inputs, count=outputs, **attrs)
    return results[0] if outputs == 1 else results
