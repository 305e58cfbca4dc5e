"""The top level of a SavedModel that is being written: what its loaders feed, run and fetch."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.support.names import path_key
from tf_translate.translate import protos
from tf_translate.translate.graphdef.signatures import INIT_SIGNATURE, SPARSE_PARTS, ragged_parts
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import write_shape
from tf_translate.translate.saved_model.graph import Graph
from tf_translate.translate.saved_model.initializers import INITIALIZER

_TEXT = TensorSpec(dtypes.STRING, ())


class End(NamedTuple):
    """An input or output of a signature."""

    path: tuple[str | int, ...]
    spec: TensorSpec


class Call(NamedTuple):
    function: str
    inputs: Sequence[End | str]
    """A string is the symbol of a variable or an asset."""
    outputs: Sequence[End]
    method: str


class ServingGraph:
    """Fills a MetaGraphDef whose graph has only its library so far."""

    def __init__(self, meta_graph: Proto) -> None:
        self._meta_graph = meta_graph
        self._graph = Graph(meta_graph.graph_def)
        self._handles: dict[str, str] = {}
        self._asset_paths: dict[str, str] = {}
        self._asset_reads: dict[str, str] = {}
        self._init_steps: list[str] = []
        for _, node in self._graph.all_nodes():
            # Without this, TF2's loader gives each function a table of its own.
            if node.op == "HashTableV2" and attr_of(node, "shared_name").s:
                node.attr["use_node_name_sharing"].b = True

    def _add(self, name: str, op: str, inputs: Sequence[str] = (), **attrs: Any) -> str:
        return str(self._graph.add(name, op, inputs, **attrs).name)

    def _strings(self, name: str, texts: Sequence[str], shape: tuple[int, ...]) -> str:
        encoded = [text.encode(errors="surrogateescape") for text in texts]
        tensor = {
            "dtype": dtypes.STRING.number,
            "tensor_shape": _shape(shape),
            "string_val": encoded,
        }
        return self._add(name, "Const", dtype=_type(_TEXT), value={"tensor": tensor})

    # Variables.

    def add_variables(self, specs: Mapping[str, TensorSpec], saved: Collection[str]) -> None:
        """Those that are `saved` are in the checkpoint, under their symbols."""
        for symbol, spec in specs.items():
            self._handles[symbol] = self._add_handle(symbol, spec)
        assignments = self._add_saver({symbol: specs[symbol] for symbol in saved}) if saved else {}
        for symbol, spec in specs.items():
            handle = self._handles[symbol]
            if symbol in saved:
                self._collect("variables", handle, spec, assignments[symbol])
            else:
                self._collect("local_variables", handle, spec, self._add(f"{handle}/unset", "NoOp"))

    def _add_handle(self, name: str, spec: TensorSpec) -> str:
        node = self._graph.add(
            name, "VarHandleOp", dtype=_type(spec), shape={"shape": _shape(spec.shape)}
        )
        node.attr["shared_name"].s = node.name.encode()
        return str(node.name)

    def _read(self, handle: str, spec: TensorSpec) -> str:
        return self._add(f"{handle}/read", "ReadVariableOp", [handle], dtype=_type(spec))

    def _assign(self, handle: str, spec: TensorSpec, value: str) -> str:
        return self._add(f"{handle}/assign", "AssignVariableOp", [handle, value], dtype=_type(spec))

    def _collect(self, collection: str, handle: str, spec: TensorSpec, initializer: str) -> None:
        """TF2's loader makes a variable of each entry in these collections."""
        definition = protos.VariableDef(
            variable_name=f"{handle}:0",
            initializer_name=initializer,
            snapshot_name=f"{self._read(handle, spec)}:0",
            is_resource=True,
        )
        entries = self._meta_graph.collection_def[collection].bytes_list.value
        entries.append(definition.SerializeToString())

    def _add_saver(self, specs: Mapping[str, TensorSpec]) -> dict[str, str]:
        """Gives the node that restores each variable."""
        default, scalar = self._strings("save/default", ["model"], ()), {"shape": _shape(())}
        file = self._add(
            "save/file", "PlaceholderWithDefault", [default], dtype=_type(_TEXT), shape=scalar
        )
        keys = self._strings("save/keys", list(specs), (len(specs),))
        slices = self._strings("save/slices", [""] * len(specs), (len(specs),))
        types = _types(specs.values())
        values = [self._read(self._handles[symbol], spec) for symbol, spec in specs.items()]
        save = self._add("save/save", "SaveV2", [file, keys, slices, *values], dtypes=types)
        saved = self._add("save/saved", "Identity", [file, f"^{save}"], T=_type(_TEXT))
        stored = self._add("save/stored", "RestoreV2", [file, keys, slices], dtypes=types)
        assignments = {
            symbol: self._assign(self._handles[symbol], spec, f"{stored}:{port}")
            for port, (symbol, spec) in enumerate(specs.items())
        }
        saver = self._meta_graph.saver_def
        saver.filename_tensor_name, saver.save_tensor_name = f"{file}:0", f"{saved}:0"
        saver.restore_op_name = self._group("save/restore_all", assignments.values())
        saver.version = saver.V2
        return assignments

    def _group(self, name: str, steps: Collection[str]) -> str:
        return self._add(name, "NoOp", [f"^{step}" for step in steps])

    # Assets.

    def add_assets(self, filenames: Mapping[str, str]) -> None:
        for symbol, filename in filenames.items():
            path = self._asset_paths[symbol] = self._strings(symbol, [filename], ())
            self._meta_graph.asset_file_def.add(
                tensor_info={"name": f"{path}:0"}, filename=filename
            )

    def _asset_for_signature(self, symbol: str) -> str:
        """A loader feeds the path only to the init op, which leaves it in a variable."""
        if symbol not in self._asset_reads:
            path = self._asset_paths[symbol]
            handle = self._add_handle(f"{path}/path", _TEXT)
            self._init_steps.append(self._assign(handle, _TEXT, path))
            self._collect("local_variables", handle, _TEXT, self._init_steps[-1])
            self._asset_reads[symbol] = self._read(handle, _TEXT)
        return self._asset_reads[symbol]

    # Calls.

    def add_signature(self, names: Sequence[str], call: Call) -> None:
        inputs, fed = [], []
        for given in call.inputs:
            if isinstance(given, End):
                name, shape = (
                    f"{names[0]}_{path_key(given.path)}",
                    {"shape": _shape(given.spec.shape)},
                )
                inputs.append(self._add(name, "Placeholder", dtype=_type(given.spec), shape=shape))
                fed.append((given, f"{inputs[-1]}:0"))
            else:
                inputs.append(self._handles.get(given) or self._asset_for_signature(given))
        node = self._add_call(names[0], call, inputs)
        for name in names:
            signature = self._meta_graph.signature_def[name]
            signature.method_name = call.method
            _describe(fed, signature.inputs)
            _describe(
                [(end, f"{node}:{i}") for i, end in enumerate(call.outputs)], signature.outputs
            )
            if not call.outputs:
                signature.outputs[name].name = node

    def add_init_op(self, calls: Sequence[Call]) -> None:
        for call in calls:
            inputs = [self._handles.get(str(s)) or self._asset_paths[str(s)] for s in call.inputs]
            earlier = [f"^{step}" for step in self._init_steps]
            self._init_steps = [self._add_call(f"{INITIALIZER}/step", call, [*inputs, *earlier])]
        if self._init_steps:
            output = self._meta_graph.signature_def[INIT_SIGNATURE].outputs[INIT_SIGNATURE]
            output.name = self._group(INITIALIZER, self._init_steps)

    def _add_call(self, name: str, call: Call, inputs: Sequence[str]) -> str:
        signature = self._graph.functions[call.function].function_def.signature
        return self._add(
            name,
            "StatefulPartitionedCall",
            inputs,
            f={"func": {"name": call.function}},
            Tin={"list": {"type": [argument.type for argument in signature.input_arg]}},
            Tout=_types(end.spec for end in call.outputs),
            _output_shapes={"list": {"shape": [_shape(end.spec.shape) for end in call.outputs]}},
        )


def _shape(shape: Shape) -> Proto:
    proto = protos.TensorShapeProto()
    write_shape(shape, proto)
    return proto


def _type(spec: TensorSpec) -> dict[str, int]:
    return {"type": spec.dtype.base.number}


def _types(specs: Iterable[TensorSpec]) -> dict[str, Any]:
    return {"list": {"type": [spec.dtype.base.number for spec in specs]}}


def _describe(tensors: Sequence[tuple[End, str]], infos: Proto) -> None:
    """The parts of a sparse or ragged value come together under their key again."""
    for key, group in groupby(tensors, lambda tensor: str(tensor[0].path[0])):
        parts = list(group)
        labels = [end.path[1:] for end, _ in parts]
        if labels == [(part,) for part in SPARSE_PARTS]:
            _describe_sparse(parts, infos[key])
        elif len(parts) > 1 and labels == [(part,) for part in ragged_parts(len(parts))]:
            _describe_ragged(parts, infos[key])
        else:
            for end, name in parts:
                _describe_dense(end, name, infos[path_key(end.path)])


def _describe_dense(end: End, name: str, info: Proto) -> None:
    info.name, info.dtype = name, end.spec.dtype.base.number
    write_shape(end.spec.shape, info.tensor_shape)


def _describe_sparse(parts: Sequence[tuple[End, str]], info: Proto) -> None:
    for part, (_, name) in zip(SPARSE_PARTS, parts, strict=True):
        setattr(info.coo_sparse, f"{part}_tensor_name", name)
    _, values, dense_shape = (end.spec for end, _ in parts)
    rank = dense_shape.shape[0] if dense_shape.shape else None
    info.dtype = values.dtype.number
    write_shape(None if rank is None else (None,) * rank, info.tensor_shape)


def _describe_ragged(parts: Sequence[tuple[End, str]], info: Proto) -> None:
    for end, name in parts:
        _describe_dense(end, name, info.composite_tensor.components.add())
    values, splits = parts[0][0].spec, parts[1][0].spec
    shape = None if values.shape is None else (None,) * len(parts) + values.shape[1:]
    spec = info.composite_tensor.type_spec
    spec.type_spec_class, spec.num_flat_components = spec.RAGGED_TENSOR_SPEC, len(parts)
    state = spec.type_state.tuple_value.values
    write_shape(shape, state.add().tensor_shape_value)
    state.add(tensor_dtype_value=values.dtype.number)
    state.add(int64_value=len(parts) - 1)
    state.add(tensor_dtype_value=splits.dtype.number)
