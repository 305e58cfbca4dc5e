"""Seeded GraphDefs that hold a bit of everything, and what it means for two to be the same."""

import math
import random
import struct

from tf_translate.dialect.ir import dtypes
from tf_translate.translate import protos
from tf_translate.translate.protos.tensor_protos import read_tensor, value_field

DTYPES = [d for d in dtypes.BY_NUMBER.values() if not d.is_ref and d is not dtypes.UNKNOWN]
VALUE_DTYPES = [d for d in DTYPES if d.kind not in ("resource", "variant")]
NAMES = ["x", "a/b", "a.b-c", "_0", "7", "main", "Const", "a@b", "a b", 'q"\\', "é✓", "a\nb", "%0"]
BYTES = [b"", b"plain", b"\0", b"\xff\xfe", b"a\nb\t\"'\\", "é".encode(), b"tfdtype$DT_FLOAT"]
DEVICES = ["", "", "/cpu:0", "/job:a/replica:0/task:1/device:GPU:*", "TPU:0"]
FLOATS = [0.0, -0.0, 1.5, 0.1, 1e-45, 3.4028235e38, 16777216.0, math.inf, -math.inf, math.nan]
INTS = [0, 1, -1, 2**31, -(2**63), 2**63 - 1]
# Negative zero, then quiet, negative, payload-carrying and signalling NaNs.
SPECIAL_BITS = {
    4: [0x80000000, 0x7FC00000, 0xFFC00000, 0x7FC12345, 0x7F800001],
    8: [1 << 63, 0x7FF8 << 48, 0xFFF8 << 48, (0x7FF8 << 48) + 77, (0x7FF0 << 48) + 1],
    2: [0x8000, 0x7E00, 0x7FC1, 0x7C01, 0x7F81],
}


def _element(rng, dtype):
    if dtype.kind == "complex":
        part = dtypes.FLOAT32 if dtype is dtypes.COMPLEX64 else dtypes.FLOAT64
        return _element(rng, part) + _element(rng, part)
    if dtype.kind == "float" and dtype.itemsize > 1 and rng.random() < 0.5:
        return rng.choice(SPECIAL_BITS[dtype.itemsize]).to_bytes(dtype.itemsize, "little")
    return (rng.getrandbits(dtype.bits) * (rng.random() < 0.8)).to_bytes(dtype.itemsize, "little")


def fill_tensor(rng, tensor, dtype):
    shape = rng.choice([(), (), (1,), (3,), (2, 2), (0,), (2, 0, 3), (120,)])
    count = math.prod(shape)
    tensor.dtype = dtype.number
    tensor.tensor_shape.SetInParent()
    for size in shape:
        tensor.tensor_shape.dim.add(size=size)
    is_splat = rng.random() < 0.3
    if dtype is dtypes.STRING:
        tensor.string_val.extend(rng.choices(BYTES, k=min(count, 1) if is_splat else count))
    elif dtype.kind in ("int", "uint") and dtype.bits >= 8 and rng.random() < 0.3:
        getattr(tensor, value_field(dtype)).extend(rng.choices(range(100), k=min(count, 2)))
    elif is_splat:
        tensor.tensor_content = _element(rng, dtype) * count
    else:
        tensor.tensor_content = b"".join(_element(rng, dtype) for _ in range(count))


def _fill_shape(rng, shape):
    shape.SetInParent()
    shape.unknown_rank = rng.random() < 0.2
    for _ in range(0 if shape.unknown_rank else rng.randrange(4)):
        shape.dim.add(size=rng.choice([-1, 0, 1, 7, 2**40]))


def fill_attr(rng, value, depth=0):
    scalars = {
        "s": BYTES,
        "i": INTS,
        "f": FLOATS,
        "b": [True, False],
        "type": [d.number + offset for d in DTYPES for offset in (0, 100)],
    }
    field = rng.choice([*scalars, "shape", "tensor", *(["func"] if depth < 2 else [])])
    is_list = rng.random() < 0.4
    if is_list:
        value.list.SetInParent()
    for _ in range(rng.randrange(3) if is_list else 1):
        if field in scalars and is_list:
            getattr(value.list, field).append(rng.choice(scalars[field]))
        elif field in scalars:
            setattr(value, field, rng.choice(scalars[field]))
        else:
            item = getattr(value.list, field).add() if is_list else getattr(value, field)
            if field == "shape":
                _fill_shape(rng, item)
            elif field == "tensor":
                fill_tensor(rng, item, rng.choice(VALUE_DTYPES))
            else:
                item.name = rng.choice(["note", "a note"])
                fill_attr(rng, item.attr["inner"], depth + 1)


def _fill_full_type(rng, full_type, depth=0):
    full_type.type_id = rng.choice(["TFT_PRODUCT", "TFT_TENSOR", "TFT_VAR", "TFT_FLOAT"])
    if rng.random() < 0.3:
        setattr(full_type, *rng.choice([("s", "T"), ("s", ""), ("i", 0), ("i", -5)]))
    for _ in range(rng.randrange(3) if depth < 2 else 0):
        _fill_full_type(rng, full_type.args.add(), depth + 1)


class _Body:
    """Adds nodes to a graph or a function, and knows the edge and dtype of each tensor."""

    def __init__(self, rng, nodes, callees, *, in_function):
        self.rng, self.nodes, self.callees, self.in_function = rng, nodes, callees, in_function
        self.tensors, self.sources = [], []

    def add(self, op, inputs, outputs, **attrs):
        rng = self.rng
        name = f"{rng.choice(NAMES)}{len(self.nodes) or ''}"
        controls = rng.sample(self.sources, min(len(self.sources), rng.choice([0, 0, 1, 2])))
        inputs = [*inputs, *(f"^{control}" for control in controls)]
        node = self.nodes.add(name=name, op=op, input=inputs, device=rng.choice(DEVICES))
        for key, value in attrs.items():
            node.attr[key].CopyFrom(protos.AttrValue(**value))
        for key in rng.sample(["_note", "_é", "_a b", "_x.y"], rng.randrange(3)):
            fill_attr(rng, node.attr[key])
        if rng.random() < 0.15:
            _fill_full_type(rng, node.experimental_type)
        self.sources.append(name)
        for index, (output, dtype) in enumerate(outputs):
            flat = f"{name}:{index}" if index else name
            self.tensors.append((f"{name}:{output}" if self.in_function else flat, dtype))
        return node

    def constant(self, dtype):
        node = self.add("Const", [], [("output:0", dtype)], dtype={"type": dtype.number})
        fill_tensor(self.rng, node.attr["value"].tensor, dtype)
        return self.tensors[-1][0]

    def tensor_of(self, dtype):
        known = [edge for edge, held in self.tensors if held is dtype]
        return self.rng.choice(known) if known else self.constant(dtype)

    def grow(self):
        rng = self.rng
        self.constant(rng.choice(VALUE_DTYPES))
        edge, dtype = rng.choice(self.tensors)
        t = {"type": dtype.number}
        kind = rng.choice(["IdentityN", "NoOp", "Switch", "Unknown", "Placeholder", "call", "call"])
        if kind == "IdentityN":
            edges, held = zip(*rng.choices(self.tensors, k=rng.randint(1, 3)), strict=True)
            outputs = [(f"output:{index}", d) for index, d in enumerate(held)]
            self.add(kind, edges, outputs, T=_types(held))
        elif kind == "Switch":
            predicate = {"dtype": {"type": 10}, "shape": {"shape": {"unknown_rank": True}}}
            self.add("Placeholder", [], [("output:0", dtypes.BOOL)], **predicate)
            sides = [("output_false:0", dtype), ("output_true:0", dtype)]
            self.add(kind, [edge, self.tensors[-1][0]], sides, T=t)
            outputs = [("output:0", dtype), ("value_index:0", dtypes.INT32)]
            self.add("Merge", [e for e, _ in self.tensors[-2:]], outputs, T=t, N={"i": 2})
        elif kind == "Unknown":
            self.add(kind, [edge], [("out:0", dtype)], name={"s": b"n"}, device={"i": 3})
            self.add("Identity", [self.tensors.pop()[0]], [("output:0", dtype)], T=t)
        elif kind == "Placeholder":
            node = self.add(kind, [], [("output:0", dtype)], dtype=t)
            _fill_shape(rng, node.attr["shape"].shape)
        elif kind == "call" and self.callees:
            self._call(rng.choice(self.callees).signature)
        else:
            self.add("NoOp", [], [])

    def _call(self, signature):
        takes, gives = (
            [dtypes.BY_NUMBER[arg.type] for arg in args]
            for args in (signature.input_arg, signature.output_arg)
        )
        inputs = [self.tensor_of(dtype) for dtype in takes]
        if self.rng.random() < 0.5:
            names = [f"{arg.name}:0" for arg in signature.output_arg]
            self.add(signature.name, inputs, zip(names, gives, strict=True))
            return
        empty = {name: {"s": b""} for name in ("config", "config_proto", "executor_type")}
        node = self.add(
            "StatefulPartitionedCall",
            inputs,
            [(f"output:{index}", dtype) for index, dtype in enumerate(gives)],
            Tin=_types(takes),
            Tout=_types(gives),
            f={"func": {"name": signature.name}},
            **empty,
        )
        if self.rng.random() < 0.3:
            fill_attr(self.rng, node.attr["f"].func.attr["_inner"], 2)


def _types(held):
    return {"list": {"type": [dtype.number for dtype in held]}}


def _add_function(rng, library):
    callees = list(library.function)
    function = library.function.add()
    signature = function.signature
    signature.name = f"{rng.choice(['f', 'f0', 'main', 'a.b', '__é'])}{len(callees) or ''}"
    signature.is_stateful = rng.random() < 0.5
    body = _Body(rng, function.node_def, callees, in_function=True)
    for index in range(rng.randrange(3)):
        dtype = rng.choice(VALUE_DTYPES)
        name = signature.input_arg.add(name=f"Arg_{index}", type=dtype.number).name
        body.tensors.append((name, dtype))
        body.sources.append(name)
        if rng.random() < 0.3:
            function.arg_attr[index].attr["_user_specified_name"].s = rng.choice(BYTES)
    for _ in range(rng.randint(1, 3)):
        body.grow()
    for index, (edge, dtype) in enumerate(rng.choices(body.tensors, k=rng.randrange(3))):
        function.ret[signature.output_arg.add(name=f"y{index}", type=dtype.number).name] = edge
    if rng.random() < 0.5:
        target = rng.choice(function.node_def).name
        signature.control_output.append(rng.choice([target, "done"]))
        function.control_ret[signature.control_output[0]] = target
    if rng.random() < 0.5:
        fill_attr(rng, function.attr["_mark"])
    if rng.random() < 0.3:
        gradient = rng.choice([*(callee.signature.name for callee in callees), "elsewhere"])
        library.gradient.add(function_name=signature.name, gradient_func=gradient)


def random_graph(seed):
    rng = random.Random(seed)
    graph = protos.GraphDef()
    if rng.random() < 0.8:
        graph.versions.producer, graph.versions.min_consumer = rng.choice([21, 27, 2474]), 12
        graph.versions.bad_consumers.extend(rng.sample(range(9), rng.randrange(3)))
    for _ in range(rng.randrange(4)):
        _add_function(rng, graph.library)
    body = _Body(rng, graph.node, list(graph.library.function), in_function=False)
    for _ in range(rng.randint(1, 6)):
        body.grow()
    return graph


def meaning(message, tensor_meaning=read_tensor):
    """A message as plain values, without the order of nodes, functions and control inputs."""
    name = message.DESCRIPTOR.name
    if name == "TensorProto":
        return tensor_meaning(message)
    fields = {}
    for field, value in message.ListFields():

        def plain(item):
            if hasattr(item, "ListFields"):
                return meaning(item, tensor_meaning)
            return struct.pack("f", item) if isinstance(item, float) else item

        if hasattr(value, "keys"):
            fields[field.name] = {key: plain(value[key]) for key in value}
        elif field.name in ("node", "node_def"):
            fields[field.name] = {node.name: plain(node) for node in value}
        elif field.name == "function":
            fields[field.name] = {item.signature.name: plain(item) for item in value}
        elif field.name == "gradient":
            fields[field.name] = {item.function_name: item.gradient_func for item in value}
        elif field.name == "input":
            controls = {edge for edge in value if edge.startswith("^")}
            fields[field.name] = [edge for edge in value if edge not in controls], controls
        else:
            fields[field.name] = (
                list(map(plain, value)) if hasattr(value, "extend") else plain(value)
            )
    return fields
