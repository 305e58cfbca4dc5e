"""Run a converted model in ONNX Runtime beside the evaluator, and name the node where they part."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import onnx
import onnxruntime
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.interface import named_outputs
from tf_translate.dialect.evaluator.differences import (
    Trace,
    difference,
    first_to_differ,
    tolerance_for,
)
from tf_translate.dialect.evaluator.feeds import LAST_RESORT, SAMPLINGS, checked_feed, seeded_feeds
from tf_translate.dialect.evaluator.interpreter import Interpreter
from tf_translate.dialect.evaluator.session import Session, main_session
from tf_translate.dialect.ir.functions import MAIN, functions_of
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.support.diagnostics import TranslateError, warn
from tf_translate.translate.onnx.files import MAX_INLINE_BYTES, needs_external_data
from tf_translate.translate.onnx.lowering import OnnxLowering
from tf_translate.translate.onnx.protos import model_proto

_Run: TypeAlias = tuple[dict[str, Array], dict[str, Array]]
"""Feeds and results."""


def run_in_runtime(model: onnx.ModelProto, feeds: Sequence[Array]) -> list[Array]:
    """Strings are `bytes` here, as in the evaluator."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # What goes wrong is raised.
    given = {
        info.name: np.vectorize(bytes.decode, [object])(x) if x.dtype == object else np.array(x)
        for info, x in zip(model.graph.input, feeds, strict=True)
    }
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    results = session.run(None, given)
    return [np.vectorize(str.encode, [object])(x) if x.dtype == object else x for x in results]


def verify(
    module: ModuleOp,
    model: onnx.ModelProto,
    given: Mapping[str, Any] | None,
    tolerance: float | None,
) -> None:
    """`module` is the one that `convert` has made `model` of. Raises if their values differ."""
    tolerance = tolerance_for([module]) if tolerance is None else tolerance
    try:
        runs = _evaluate(module, model, given)
    except TranslateError as error:
        reason = "; ".join([error.message, *error.notes])
        warn(f"no values were checked for the ONNX model: {reason}")
        return
    for feeds, expected in runs:
        for name, actual in _outputs(model, list(feeds.values())).items():
            if how := difference(expected[name], actual, tolerance):
                cause = f"ONNX Runtime gives another output '{name}': {how}"
                raise _located(module, model, feeds, name, cause, tolerance)


def _evaluate(
    module: ModuleOp, model: onnx.ModelProto, given: Mapping[str, Any] | None
) -> list[_Run]:
    """The feeds on which the evaluator succeeds, with its results."""
    if obstacle := _obstacle(model):
        raise TranslateError(obstacle)
    session = main_session(module)
    if given is not None:
        feeds = {name: checked_feed(name, spec, given) for name, spec in session.inputs.items()}
        return [(feeds, session.run_unchecked(feeds))]
    runs: list[_Run] = []
    failures = []
    for sampling in (*SAMPLINGS, LAST_RESORT):
        if sampling is not LAST_RESORT or not runs:
            feeds = seeded_feeds(session.inputs, sampling)
            try:
                runs.append((feeds, session.run_unchecked(feeds)))
            except TranslateError as failure:
                failures.append(failure)
    if not runs:
        raise failures[0]
    return runs


def _obstacle(model: onnx.ModelProto) -> str | None:
    graphs = [model.graph]
    for graph in graphs:
        if any(node.op_type.startswith("Random") for node in graph.node):
            return "it draws random numbers"
        graphs += (a.g for node in graph.node for a in node.attribute if a.HasField("g"))
    ends = *model.graph.input, *model.graph.output
    if any(end.type.tensor_type.elem_type == onnx.TensorProto.BFLOAT16 for end in ends):
        return "ONNX Runtime's Python interface has no bfloat16"
    return f"it has over {MAX_INLINE_BYTES:,} bytes" if needs_external_data(model) else None


def _outputs(model: onnx.ModelProto, feeds: Sequence[Array]) -> dict[str, Array]:
    try:
        results = run_in_runtime(model, feeds)
    except Exception as error:  # The runtime's exceptions share no other base.
        raise TranslateError(f"ONNX Runtime cannot run the model: {error}") from None
    return {info.name: x for info, x in zip(model.graph.output, results, strict=True)}


def _located(
    module: ModuleOp,
    model: onnx.ModelProto,
    feeds: Mapping[str, Array],
    output: str,
    cause: str,
    tolerance: float,
) -> TranslateError:
    """Convert again with each node's results as outputs, and compare them all."""
    function, trace = functions_of(module)[MAIN], Trace()
    Session(Interpreter(module, observe=trace.record), function).run_unchecked(feeds)
    lowering = OnnxLowering(module, model.opset_import[0].version)
    graph = lowering.graph_of(function)
    computed = {tensor for node in graph.nodes for tensor in node.outputs}
    probes = {
        v: x.handle for v, x in lowering.outermost.items() if x.is_tensor and x.handle in computed
    }
    graph.outputs = list(dict.fromkeys(probes.values()))
    names = [f"probe {index}" for index in range(len(graph.outputs))]
    probed = model_proto(graph, list(feeds), names, lowering.opset)
    actual = dict(zip(graph.outputs, _outputs(probed, list(feeds.values())).values(), strict=True))

    def how_differs(value: SSAValue) -> str | None:
        return difference(trace.values[value], actual[probes[value]], tolerance)

    def differs(value: SSAValue) -> bool | None:
        return how_differs(value) is not None if value in probes else None

    first = first_to_differ([named_outputs(function)[output]], differs, CallGraph(module))
    if first is None:
        return TranslateError(cause)
    error = error_at(first.op, cause)
    error.notes.insert(0, f"this is the first node that differs: {how_differs(first)}")
    return error
