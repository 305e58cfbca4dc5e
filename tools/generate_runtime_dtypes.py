"""Write the table of ONNX Runtime's CPU kernels, from the installed one. Run it in a checkout."""

from onnxruntime.capi._pybind_state import get_all_opkernel_def

from tf_translate.translate.onnx.signatures import ELEMENT_TYPES, ML_DOMAIN, RUNTIME_TABLE

_NO_LAST_OPSET = 999


def table() -> str:
    rows: dict[tuple[str, int, int, str], set[str]] = {}
    for kernel in get_all_opkernel_def():
        if kernel.provider == "CPUExecutionProvider" and kernel.domain in ("", ML_DOMAIN):
            first, last = kernel.version_range
            for variable, names in (kernel.type_constraints or {"none": ()}).items():
                key = kernel.op_name, first, min(last, _NO_LAST_OPSET), variable
                rows.setdefault(key, set()).update(names)
    lines = []
    for key, names in sorted(rows.items()):
        kept = [name for name in ELEMENT_TYPES.values() if f"tensor({name})" in names]
        lines.append("\t".join([*map(str, key), " ".join(kept)]))
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    RUNTIME_TABLE.resolve().write_text(table(), encoding="utf-8", newline="\n")
