"""Seeded inputs for the benchmarks, made without TensorFlow. Each graph reads `x` and gives `y`."""

import random
from array import array

import numpy as np

from tf_translate.dialect.ir.conventions import GRAPH_VERSION
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto

FLOAT, INT32, BOOL = {"type": 1}, {"type": 3}, {"type": 10}


def shape(*sizes: int) -> dict[str, object]:
    return {"dim": [{"size": size} for size in sizes]}


def add(nodes: Proto, name: str, op: str, *inputs: str, **attrs: object) -> str:
    nodes.add(
        name=name, op=op, input=inputs, attr={k: protos.AttrValue(**v) for k, v in attrs.items()}
    )
    return name


def start(*sizes: int) -> Proto:
    graph = protos.GraphDef(versions={"producer": GRAPH_VERSION})
    add(graph.node, "x", "Placeholder", dtype=FLOAT, shape={"shape": shape(*sizes)})
    return graph


def finish(graph: Proto, last: str) -> Proto:
    add(graph.node, "y", "Identity", last, T=FLOAT)
    return graph


def constant(nodes: Proto, name: str, value: float, *controls: str) -> str:
    tensor = {"dtype": 1, "float_val": [value]}
    return add(nodes, name, "Const", *controls, dtype=FLOAT, value={"tensor": tensor})


def chain(size: int) -> Proto:
    """Products, sums, activations and constants, each reading the node before and a recent one."""
    rng, graph, names = random.Random(0), start(8, 8), ["x"]
    while len(graph.node) < size - 1:
        name, op = f"n{len(graph.node)}", rng.choice(["MatMul", "AddV2", "Relu", "Mul"])
        inputs = [names[-1]]
        if op == "Mul":
            inputs.append(constant(graph.node, f"{name}/scale", rng.randrange(2, 50)))
        elif op != "Relu":
            inputs.append(rng.choice(names[-20:]))
        names.append(add(graph.node, name, op, *inputs, T=FLOAT))
    return finish(graph, names[-1])


def wide(size: int) -> Proto:
    """One op with `size` inputs."""
    graph = start(8)
    parts = [
        add(graph.node, f"n{i}", "LeakyRelu", "x", T=FLOAT, alpha={"f": i}) for i in range(size)
    ]
    return finish(graph, add(graph.node, "sum", "AddN", *parts, T=FLOAT, N={"i": size}))


def calls(size: int, body: int = 2) -> Proto:
    """`size` functions, each of which calls the one before."""
    graph = start(8)
    for index in range(size):
        signature = {"input_arg": [{"name": "a", **FLOAT}], "output_arg": [{"name": "r", **FLOAT}]}
        function = graph.library.function.add(signature={"name": f"f{index}_", **signature})
        last = "a"
        for step in range(body - 1):
            last = add(function.node_def, f"n{step}", "Tanh", last, T=FLOAT) + ":y:0"
        if index:
            last = add(function.node_def, "c", f"f{index - 1}_", last) + ":r:0"
        function.ret["r"] = last
    return finish(graph, add(graph.node, "call", f"f{size - 1}_", "x"))


def loops(depth: int) -> Proto:
    """TF1 loops, each inside the one before."""
    graph, value = start(), "x"
    nodes = graph.node
    for level in range(depth):
        enter = add(
            nodes, f"l{level}/enter", "Enter", value, T=FLOAT, frame_name={"s": b"l%d" % level}
        )
        merge = add(nodes, f"l{level}/merge", "Merge", enter, f"l{level}/next", T=FLOAT, N={"i": 2})
        limit = constant(nodes, f"l{level}/limit", depth - level, f"^{merge}")
        less = add(nodes, f"l{level}/less", "Less", merge, limit, T=FLOAT)
        go = add(nodes, f"l{level}/go", "LoopCond", less)
        switch = add(nodes, f"l{level}/switch", "Switch", merge, go, T=FLOAT)
        value = add(nodes, f"l{level}/step", "Exp", f"{switch}:1", T=FLOAT)
    for level in reversed(range(depth)):
        add(nodes, f"l{level}/next", "NextIteration", value, T=FLOAT)
        value = add(nodes, f"l{level}/exit", "Exit", f"l{level}/switch", T=FLOAT)
    return finish(graph, value)


def weights(megabytes: int, side: int = 500) -> Proto:
    """Dense layers with random weights, a megabyte each."""
    rng, graph, last = random.Random(0), start(1, side), "x"
    content = array("f", (rng.gauss() for _ in range(side * side))).tobytes()
    for index in range(megabytes):
        cut = 4 * (index + 1)
        tensor = {
            "tensor_shape": shape(side, side),
            "tensor_content": content[cut:] + content[:cut],
        }
        value = {"tensor": {"dtype": 1, **tensor}}
        kernel = add(graph.node, f"d{index}/kernel", "Const", dtype=FLOAT, value=value)
        last = add(graph.node, f"d{index}", "MatMul", last, kernel, T=FLOAT)
    return finish(graph, last)


def with_variables(graph: Proto) -> dict[str, np.ndarray]:
    """Turn the graph's constants into variables, and return a value for each."""
    values = {}
    for node in graph.node:
        if node.op == "Const" and not node.input:
            sizes = node.attr["value"].tensor.tensor_shape
            values[node.name] = np.full([dim.size for dim in sizes.dim], 2, np.float32)
            values[node.name].flat[1:] = len(values)  # No two weights are equal, and none a splat.
            node.op = "VariableV2"
            node.attr["shape"].shape.CopyFrom(sizes)
            del node.attr["value"]
    return values
