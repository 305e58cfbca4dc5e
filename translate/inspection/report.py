"""What an inspection finds. The JSON form is these records as they are: see docs/inspect.md."""

from dataclasses import dataclass

from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf_type import Shape


@dataclass
class Tensor:
    name: str
    op: str | None
    dtype: str | None
    shape: Shape

    @classmethod
    def of(cls, name: str, op: str | None, spec: TensorSpec | None) -> "Tensor":
        if spec is None:
            return cls(name, op, None, None)
        return cls(name, op, spec.dtype.base.name if spec.dtype.number else None, spec.shape)


@dataclass
class Signature:
    name: str
    method: str
    inputs: dict[str, Tensor]
    outputs: dict[str, Tensor]
    ops: dict[str, int]


@dataclass
class NodeName:
    node: str
    function: str | None


@dataclass
class UnknownOp:
    op: str
    has_signature: bool
    nodes: list[NodeName]


@dataclass
class ControlFlow:
    tf1: dict[str, int]
    functional: dict[str, int]


@dataclass
class Weight(Tensor):
    function: str | None
    parameters: int
    bytes: int


@dataclass
class Weights:
    count: int
    parameters: int
    bytes: int
    largest: list[Weight]


@dataclass
class StaticShapes:
    static: int
    tensors: int
    is_inferred: bool


@dataclass
class Collection:
    name: str
    kind: str
    count: int


@dataclass
class Problem:
    severity: str
    message: str
    node: str | None
    function: str | None
    line: int | None


@dataclass
class GraphReport:
    tags: list[str]
    tensorflow_version: str | None
    producer: int
    min_consumer: int
    nodes: int
    functions: int
    function_nodes: int
    signatures: list[Signature]
    inputs: list[Tensor]
    outputs: list[Tensor]
    ops: dict[str, int]
    unknown_ops: list[UnknownOp]
    control_flow: ControlFlow
    constants: Weights
    variables: Weights
    static_shapes: StaticShapes
    collections: list[Collection]
    problems: list[Problem]
    command: str


@dataclass
class Report:
    file: str
    format: str
    encoding: str
    checkpoint: Weights | None
    graphs: list[GraphReport]


@dataclass
class Layer:
    name: str
    ops: list[str]
    output: Tensor
    parameters: int
    flops: int | None


@dataclass
class LayerReport:
    inputs: list[Tensor]
    layers: list[Layer]
    parameters: int
    flops: int
    has_unknown_sizes: bool
    has_control_flow: bool
    uncounted_ops: dict[str, int]
