"""Three answers for one call: what running it gives, what TensorFlow infers, and what we infer."""

from functools import cache
from itertools import count

import numpy as np
import tensorflow as tf
from shape_cases.draw import Leaf, Output
from tensorflow.python.framework import op_def_registry

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import item_kind, python_value, to_attribute
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.shapes.algebra import MAX_VALUES, Tensor
from tf_translate.dialect.shapes.registry import SHAPE_RULES, call_rule
from tf_translate.translate import protos
from tf_translate.translate.importer.graphs import import_graph_def

v1 = tf.compat.v1
HANDLES = (dtypes.RESOURCE, dtypes.VARIANT)
FIELDS = {"int": "i", "float": "f", "bool": "b", "string": "s", "type": "type"}

# Without these, a run would trust TensorFlow's inferred shapes.
CONFIG = v1.ConfigProto(inter_op_parallelism_threads=2, intra_op_parallelism_threads=1)
CONFIG.graph_options.optimizer_options.opt_level = v1.OptimizerOptions.L0
CONFIG.graph_options.rewrite_options.disable_meta_optimizer = True


def operands(call):
    return [x for group in call.inputs for x in (group if isinstance(group, list) else [group])]


def leaves(call):
    sources = operands(call) + call.controls
    found = (leaves(x.call) if isinstance(x, Output) else [x] for x in sources)
    return list(dict.fromkeys(leaf for group in found for leaf in group))


def whole(leaf):
    """All that inference could know of an input."""
    tracked = not leaf.holder and leaf.array.size <= MAX_VALUES and leaf.dtype not in HANDLES
    values = tuple(leaf.array.ravel().tolist()) if tracked else None
    return Tensor(leaf.array.shape, values, dtype=leaf.dtype)


def partly(leaf, random):
    """An input with some of its values, sizes or rank hidden."""
    known, roll = whole(leaf), random.random()
    if roll < 0.4:
        return known
    if roll < 0.65 and known.values and known.rank == 1 and leaf.dtype.kind == "int":
        return known._replace(values=tuple(random.choice((x, x, None)) for x in known.values))
    shape = tuple(random.choice((size, None)) if roll > 0.55 else size for size in known.shape)
    return Tensor(shape if roll < 0.85 else None, dtype=leaf.dtype)


def write_attr(proto, kind, value):
    inner = item_kind(kind)
    if inner:
        proto.list.SetInParent()
    for item in value if inner else [value]:
        field = FIELDS.get(inner or kind)
        if field:
            plain = item.encode() if isinstance(item, str) else getattr(item, "number", item)
            getattr(proto.list, field).append(plain) if inner else setattr(proto, field, plain)
        elif "shape" in kind:
            shape = proto.list.shape.add() if inner else proto.shape
            shape.unknown_rank = item is None
            for size in item or ():
                shape.dim.add(size=-1 if size is None else size)
        elif "func" in kind:
            (proto.list.func.add() if inner else proto.func).name = item
        else:
            proto.tensor.CopyFrom(tf.make_tensor_proto(item.array))


class Builder:
    """A GraphDef in which each leaf shows only what its entry in `views` knows."""

    def __init__(self, views=None):
        self.graph_def = v1.GraphDef()
        self.graph_def.versions.producer = tf.version.GRAPH_DEF_VERSION
        self.views, self.names, self.numbers = views, {}, count()

    def node(self, op, inputs=(), /, **attrs):
        node = self.graph_def.node.add(name=f"n{next(self.numbers)}", op=op, input=inputs)
        for name, value in attrs.items():
            write_attr(node.attr[name], find_schema(op).attr[name].kind, value)
        versions = self.graph_def.versions
        versions.producer = min(versions.producer, last_version(op))
        return node.name

    def constant(self, array, dtype):
        name = self.node("Const", dtype=dtype)
        tensor = self.graph_def.node[-1].attr["value"].tensor
        tensor.dtype = dtype.number
        for size in array.shape:
            tensor.tensor_shape.dim.add(size=size)
        if dtype is dtypes.STRING:
            tensor.string_val.extend(array.flat)
        else:
            tensor.tensor_content = array.tobytes()
        return name

    def leaf(self, leaf):
        view, dtype = self.views[leaf] if self.views else whole(leaf), leaf.dtype
        if leaf.holder:
            return self.variable(leaf, view)
        if view.values is None and self.views:
            return self.node("Placeholder", dtype=dtype, shape=view.shape)
        if None not in (view.values or ()):
            return self.constant(leaf.array, dtype)
        parts = [
            self.node("Placeholder", dtype=dtype, shape=())
            if value is None
            else self.constant(np.array(value, dtype.numpy), dtype)
            for value in view.values
        ]
        return self.node("Pack", parts, T=dtype, N=len(parts))

    def variable(self, leaf, view):
        op, own = "VariableV2" if leaf.holder == "ref" else "VarHandleOp", f"v{id(leaf)}"
        handle = self.node(op, dtype=leaf.dtype, shape=view.shape, shared_name=own)
        if self.views:
            return handle
        inputs = [handle, self.constant(leaf.array, leaf.dtype)]
        if leaf.holder == "ref":
            return self.node("Assign", inputs, T=leaf.dtype)
        assigned = self.node("AssignVariableOp", inputs, dtype=leaf.dtype)
        return self.node("Identity", [handle, f"^{assigned}"], T=dtypes.RESOURCE)

    def name(self, item):
        if isinstance(item, Output):
            return f"{self.name(item.call)}:{item.index}"
        if item not in self.names and isinstance(item, Leaf):
            self.names[item] = self.leaf(item)
        elif item not in self.names:
            controls = [f"^{self.name(effect.call)}" for effect in item.controls]
            inputs = [*map(self.name, operands(item)), *controls]
            self.names[item] = self.node(item.op, inputs, **item.attrs)
        return self.names[item]

    def graph(self):
        with tf.Graph().as_default() as graph:
            tf.import_graph_def(self.graph_def, name="")
        return graph


@cache
def last_version(op):
    """The last GraphDef version that has the op."""
    removed = op_def_registry.get(op).deprecation.version
    return removed - 1 if removed else tf.version.GRAPH_DEF_VERSION


def run(calls):
    """The real results of each call, as arrays. Only the shape of a handle is real."""
    builder = Builder()
    fetches = [
        [
            builder.node("Shape", [builder.name(x)], T=x.dtype) + ":0"
            if x.dtype in HANDLES
            else builder.name(x)
            for x in Output(call)
        ]
        for call in calls
    ]
    targets = [*map(builder.name, calls)]
    with v1.Session(graph=builder.graph(), config=CONFIG) as session:
        fetched, _ = session.run([fetches, targets])
    return [
        [
            np.empty(x) if d in HANDLES else np.asarray(x)
            for x, d in zip(xs, call.dtypes, strict=True)
        ]
        for xs, call in zip(fetched, calls, strict=True)
    ]


def their_shapes(questions):
    """What TensorFlow infers for each call and views; None where it rejects the pair."""
    builder, names = Builder(), []
    for call, views in questions:
        builder.views, builder.names = views, {}
        names.append(builder.name(call))
    try:
        graph = builder.graph()
    except (ValueError, tf.errors.OpError):
        return [their_shapes([each])[0] for each in questions] if len(names) > 1 else [None]
    outputs = (graph.get_operation_by_name(name).outputs for name in names)
    return [[None if x.shape.rank is None else tuple(x.shape) for x in each] for each in outputs]


@cache
def rule_attrs(call):
    """The attributes as a rule gets them from the IR."""
    declared = find_schema(call.op).attr
    return {
        name: whole(value)
        if isinstance(value, Leaf)
        else python_value(to_attribute(value, declared[name].kind))
        for name, value in call.attrs.items()
    }


def our_results(call, views):
    def tensor(item):
        if isinstance(item, list):
            return tuple(map(tensor, item))
        if isinstance(item, Output):
            return our_results(item.call, views)[item.index]._replace(dtype=item.dtype)
        if item.holder == "resource":
            held = TensorSpec(item.dtype, views[item].shape)
            return Tensor((), subtypes=(held,), dtype=dtypes.RESOURCE)
        return views[item]

    if call.op not in SHAPE_RULES.rules:
        return [Tensor()] * len(call.dtypes)
    keywords = {"result_count": len(call.dtypes), **rule_attrs(call)}
    rule, inputs = SHAPE_RULES.rules[call.op], [*map(tensor, call.inputs)]
    return call_rule(rule, inputs, keywords.get, len(call.dtypes))


def imported_results(call, views):
    """Like `our_results`, but by way of a GraphDef, the importer and the engine."""
    builder = Builder(views)
    name = builder.name(call)
    module = import_graph_def(protos.GraphDef.FromString(builder.graph_def.SerializeToString()))
    op = next(op for op in module.walk() if isinstance(op, TFOp) and node_name(op) == name)
    return [Tensor(spec_of(result.type).shape) for result in op.results]
