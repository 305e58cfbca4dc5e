"""The command line that translates what was inspected."""

import shlex
from pathlib import Path

from tf_translate.dialect.analysis.outputs import Endpoints
from tf_translate.dialect.ir.traits import Placeholder, ops_with
from tf_translate.translate.graphdef.index import Body

_MOST_NAMES = 8


def saved_model_command(folder: Path, tags: list[str] | None, flags: list[str]) -> str:
    chosen = [f"-tf-savedmodel-tags={','.join(tags)}"] if tags else []
    return _command("-savedmodel-to-ir", str(folder), [*flags, *chosen])


def ir_command(file: str) -> str:
    return _command("-ir-to-graphdef", file, [], ".pb")


def graph_command(file: str, body: Body, ends: Endpoints, flags: list[str]) -> str:
    """Cuts the graph at its likely inputs and outputs, where a flag can name them."""
    needed, placeholders = body.upstream(ends.outputs), ops_with(Placeholder())
    fed = [name for name in ends.inputs if name in needed and needed[name].op in placeholders]
    can_be_named = all(
        name.isprintable() and name == name.strip() and not {",", ":"} & set(name)
        for name in (*fed, *ends.outputs)
    )
    cut = []
    if any(node.op in ("_Arg", "_Retval") for node in body.node_defs):
        cut = ["-tf-graph-as-function"]
    elif can_be_named and ends.outputs and max(len(fed), len(ends.outputs)) <= _MOST_NAMES:
        cut = [f"-tf-input-arrays={','.join(fed)}"] if fed else []
        cut += [f"-tf-output-arrays={','.join(ends.outputs)}", "-tf-prune-unused-nodes"]
    return _command("-graphdef-to-ir", file, [*flags, *cut])


def _command(mode: str, path: str, flags: list[str], suffix: str = ".mlir") -> str:
    output = Path(path).resolve().name.partition(".")[0] if path != "-" else ""
    if path.startswith("-") and path != "-":
        path = f"./{path}"
    if not output or output.startswith("-") or Path(path).name == f"{output}{suffix}":
        output = "translated"
    return shlex.join(["tf-translate", mode, path, *flags, "-o", f"{output}{suffix}"])
