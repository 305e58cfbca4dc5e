"""After passes and export, each output and target runs the effects that it ran, in their order."""

import random

import pytest

from tf_translate.dialect import run_passes
from tf_translate.translate import export_graph_def, protos
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.importer.graphs import import_graph_def
from tf_translate.translate.importer.options import ImportOptions

FLOAT = 1
PIPELINES = [
    "tf-standard-pipeline",
    "tf-executor-island-coarsening",
    "tf-standard-pipeline,tf-executor-break-up-islands,tf-standard-pipeline",
]


def random_graph(rng):
    """Reads and writes of one variable, with data and control edges among them."""
    graph = protos.GraphDef()

    def add(name, op, *inputs):
        node = graph.node.add(name=name, op=op, input=inputs)
        if op != "NoOp":
            node.attr["T" if op == "AddV2" else "dtype"].type = FLOAT
        return node

    add("x", "Placeholder")
    add("v", "VarHandleOp").attr["shape"].shape.SetInParent()
    values, names = ["x"], []
    for index in range(14):
        controls = [f"^{name}" for name in rng.sample(names, min(len(names), rng.randint(0, 1)))]
        kind = rng.choice(["read", "write", "write", "sum", "group"])
        names.append(f"{kind}{index}")
        if kind == "write":
            add(names[-1], "AssignAddVariableOp", "v", rng.choice(values), *controls)
        elif kind == "group":
            add(names[-1], "NoOp", *controls)
        elif kind == "read":
            values.append(add(names[-1], "ReadVariableOp", "v", *controls).name)
        else:
            values.append(add(names[-1], "AddV2", *rng.choices(values, k=2), *controls).name)
    outputs = rng.sample(values[1:], min(len(values) - 1, 2))
    return graph, outputs, rng.sample([name for name in names if name not in values], 2)


def upstream_effects(graph, name):
    """By their first names. Export numbers an op that gives up its name to an output or target."""
    nodes = GraphIndex(graph).main.upstream([f"^{name}"]).values()
    effects = [node.name for node in nodes if node.op.endswith("VariableOp")]
    return {effect.replace("/", "_").split("_")[0]: effect for effect in effects}


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("seed", range(20))
def test_ends_stay_independent(seed, pipeline):
    graph, outputs, targets = random_graph(random.Random(seed))
    options = ImportOptions(inputs=["x"], outputs=outputs, control_outputs=targets)
    module = import_graph_def(graph, options)
    run_passes(module, pipeline)
    exported = export_graph_def(module)
    for end in (*outputs, *targets):
        before, after = upstream_effects(graph, end), upstream_effects(exported, end)
        assert after.keys() <= before.keys()
        assert all(name in after for name in before if name.startswith("write"))
        for name, new_name in after.items():
            earlier = upstream_effects(graph, name).keys() & after.keys()
            conflicting = {other for other in earlier if "write" in name + other}
            assert conflicting <= upstream_effects(exported, new_name).keys()
