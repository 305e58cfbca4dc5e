"""Write the table of the ONNX ops that the installed ONNX Runtime has. Run it in a checkout."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from onnx import defs
from onnxruntime.capi._pybind_state import get_all_opkernel_def

from tf_translate.translate.onnx.options import OPSETS
from tf_translate.translate.onnx.signatures import (
    ELEMENT_TYPES,
    ML_DOMAIN,
    ML_OPSET,
    RUNTIME_TABLE,
    domain_of,
)


def _cells(op_type: str, opset: int, all_kernels: Sequence[Any]) -> list[str]:
    """The inputs, the outputs and each type variable. Empty if the op is not to be had."""
    domain = domain_of(op_type)
    try:
        schema = defs.get_schema(op_type, ML_OPSET if domain else opset, domain)
    except defs.SchemaError:
        return []
    version = schema.since_version
    kernels = [k for k in all_kernels if k.version_range[0] <= version <= k.version_range[1]]
    sides = schema.inputs, schema.outputs
    variables = {formal.type_str: formal.types for side in sides for formal in side}
    cells = [" ".join(formal.type_str for formal in side) for side in sides]
    for variable, allowed in variables.items():
        if listed := [
            k.type_constraints[variable] for k in kernels if variable in k.type_constraints
        ]:
            in_runtime = set().union(*listed)
            if "tensor(float)" in in_runtime:  # The runtime casts around float16 by itself.
                in_runtime.add("tensor(float16)")
            allowed = allowed & in_runtime
        names = (
            dtype.name for dtype, name in ELEMENT_TYPES.items() if f"tensor({name})" in allowed
        )
        cells.append(" ".join([variable, *names]))
    return cells if kernels else []


def _rows(op_type: str, kernels: Sequence[Any]) -> Iterator[str]:
    for cells, group in groupby(OPSETS, lambda opset: _cells(op_type, opset, kernels)):
        opsets = list(map(str, group))
        if cells:
            yield "\t".join([op_type, opsets[0], opsets[-1], *cells]) + "\n"


def table() -> str:
    kernels = defaultdict(list)
    for kernel in get_all_opkernel_def():
        if kernel.provider == "CPUExecutionProvider" and kernel.domain in ("", ML_DOMAIN):
            kernels[kernel.op_name].append(kernel)
    return "".join(row for name in sorted(kernels) for row in _rows(name, kernels[name]))


if __name__ == "__main__":
    RUNTIME_TABLE.resolve().write_text(table(), encoding="utf-8", newline="\n")
