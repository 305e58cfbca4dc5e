"""The text of docs/reference/shape-rules.md."""

import textwrap
from collections import Counter, defaultdict

from shape_cases import CONTRADICTED, INPUTS, VAGUER
from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.shapes.registry import SHAPE_RULES

HEAD = """\
# Ops with shape rules

{total} ops have a shape rule. Switch, Merge, loops, branches and calls need none, because the
engine follows them itself. Ops without results, such as the ResourceApply optimizers, have nothing
to infer. This page is generated:
`cd tests && python -m shape_cases > ../docs/reference/shape-rules.md`.

`tests/with_tensorflow/test_shape_rules.py` draws calls from the tables in `tests/shape_cases`,
hides random values, sizes and ranks of their inputs, and holds each rule against TensorFlow:

| Mark | Ops | What the tests check |
| --- | --- | --- |
| none | {run} | The op runs on the CPU. The inferred shape and values admit the real ones, equal them when nothing is hidden and the shape does not depend on data, and are no vaguer than TensorFlow's own inference. |
| † | {static} | The op is not run. On random valid inputs the rule agrees with TensorFlow's shape function and is no vaguer. |
| ‡ | {unexercised} | There is no generator of valid inputs. The rule is only held against TensorFlow's shape function on a few arbitrary inputs. |

The handles of StackV2, TensorArrayV3 and its gradients are scalars at run time, but have the shape
`[2]` here, as they do in TensorFlow's IR and in the shape hints that it writes.
"""  # noqa: E501


def builtin_rules():
    return {op: rule for op, rule in SHAPE_RULES.rules.items() if op in builtin_names()}


def mark(op):
    if op not in INPUTS:
        return "‡"
    return "†" if all("static" in entry.flags for entry in INPUTS[op]) else ""


def reasons(*tables):
    ops = defaultdict(list)
    for table in tables:
        for op, (entry,) in table.items():
            ops[entry.text].append(f"`{op}`")
    rows = (f"| {', '.join(names)} | {why[0].upper()}{why[1:]}. |\n" for why, names in ops.items())
    return "| Ops | Why |\n| --- | --- |\n" + "".join(rows)


def page():
    ops = sorted(builtin_rules(), key=lambda op: (op.startswith("_"), op.lower()))
    counts = Counter(map(mark, ops))
    text = HEAD.format(total=len(ops), run=counts[""], static=counts["†"], unexercised=counts["‡"])
    text += "\n## Where the result is not TensorFlow's\n\n"
    text += "TensorFlow's shape function is sometimes wrong, and a few ops have no rule.\n\n"
    text += reasons(CONTRADICTED, VAGUER)
    text += "\n## The ops\n"
    by_initial = defaultdict(list)
    for op in ops:
        by_initial[op[0]].append(f"`{op}`{mark(op)}")
    for names in by_initial.values():
        text += f"\n{textwrap.fill(' '.join(names), 100)}\n"
    return text
