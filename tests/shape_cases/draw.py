"""Turn an entry of inputs/*.txt into a random call of an op.

In an entry, a lower-case letter other than `f` and `i` is a size from 1 to 4, and an upper-case
letter is a shape: of rank 0 to 2, but 1 to 3 for X, Y and Z. Each keeps its value through the
entry. An op's name calls it, a dtype's name is that dtype, and the methods of `Draw` do the rest.
Arrays and Python values are converted to a dtype that the op takes.
"""

import builtins
import math
from dataclasses import dataclass, field, replace
from functools import cache, partial

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.schema import REQUIRED, find_schema


@dataclass(eq=False)
class Leaf:
    """An input of which a test may hide any part. `holder` is "", "ref" or "resource"."""

    array: np.ndarray
    dtype: dtypes.DType
    holder: str = ""


@dataclass(eq=False)
class Call:
    op: str
    inputs: list
    """A Leaf or Output for each input, or a list of them."""
    attrs: dict
    dtypes: list
    controls: list = field(default_factory=list)


@dataclass(eq=False)
class Output:
    call: Call
    index: int = 0

    @property
    def dtype(self):
        return self.call.dtypes[self.index]

    def __getitem__(self, index):
        """Another output of the same call."""
        return replace(self, index=range(len(self.call.dtypes))[index])


PREFERRED = [
    dtypes.as_dtype(name) for name in ("float32", "int32", "int64", "complex64", "quint8", "qint8")
]


def natural_dtype(value):
    kind = np.asarray(value).dtype.kind if np.size(value) or hasattr(value, "dtype") else "i"
    names = {"f": "float32", "i": "int32", "b": "bool", "c": "complex64"}
    return dtypes.as_dtype(names.get(kind, "string"))


def pick_dtype(declared, wish=None):
    if declared.default is not REQUIRED and (wish is None or wish.kind == declared.default.kind):
        return declared.default
    similar = [dtype for dtype in PREFERRED if wish and dtype.kind == wish.kind]
    candidates = (wish, *similar, *PREFERRED, *declared.allowed)
    return next(d for d in candidates if d and (d in declared.allowed or not declared.allowed))


def as_input(value, dtype=None):
    if isinstance(value, Leaf | Output):
        return value
    dtype = dtype or natural_dtype(value)
    array = np.asarray(value, dtype=object if dtype is dtypes.STRING else None)
    if dtype is dtypes.STRING:
        strings = [x if isinstance(x, bytes) else str(x).encode() for x in array.flat]
        array = np.array(strings, dtype=object).reshape(array.shape)
    return Leaf(array.astype(dtype.numpy), dtype)


def handle_dtype(value):
    return dtypes.RESOURCE if getattr(value, "holder", "") == "resource" else value.dtype.base


def call(op, /, *values, controls=(), **attrs):
    """The first output of a call. The attributes that say dtypes and counts are filled in."""
    schema = find_schema(op)
    assert attrs.keys() <= schema.attr.keys(), f"{op} lacks one of {list(attrs)}"
    inputs = []
    for arg, value in zip(schema.inputs, values, strict=True):
        items = list(value) if arg.size_attr else [value]
        if arg.type_attr and arg.type_attr not in attrs and items:
            typed = isinstance(items[0], Leaf | Output)
            attrs[arg.type_attr] = (
                handle_dtype(items[0])
                if typed
                else pick_dtype(schema.attr[arg.type_attr], natural_dtype(items[0]))
            )
        types = attrs.get(arg.type_list_attr) or [arg.dtype or attrs.get(arg.type_attr)] * len(
            items
        )
        items = [as_input(item, dtype) for item, dtype in zip(items, types, strict=True)]
        if arg.size_attr:
            attrs[arg.size_attr] = len(items) if arg.number_attr else [*map(handle_dtype, items)]
        inputs.append(items if arg.size_attr else items[0])
    for declared in schema.attrs:
        if declared.name not in attrs and declared.kind == "type":
            attrs[declared.name] = pick_dtype(declared)
        elif declared.default is not REQUIRED and declared.kind != "tensor":
            attrs.setdefault(declared.name, declared.default)
    results = []
    for arg in schema.outputs:
        one = [arg.dtype or attrs.get(arg.type_attr)]
        results += attrs.get(arg.type_list_attr, one * attrs.get(arg.number_attr, 1))
    return Output(Call(op, inputs, attrs, results, list(controls)))


@cache
def compiled(text):
    return compile(f"this({text})", text, "eval")


class Draw(dict):
    """The names that one evaluation of an entry sees."""

    def __init__(self, random, op):
        super().__init__(this=partial(call, op), np=np, prod=math.prod)
        self.random = random

    def evaluate(self, text):
        return eval(compiled(text), self).call

    def __missing__(self, name):
        if name in vars(Draw):
            return getattr(self, name)
        if len(name) == 1:
            least = name in "XYZ"
            self[name] = (
                self.sizes(self.between(least, least + 2)) if name.isupper() else self.sizes(1)[0]
            )
            return self[name]
        if find_schema(name):
            return partial(call, name)
        return dtypes.BY_NAME.get(name) or getattr(builtins, name)

    def between(self, low, high):
        return self.random.randint(int(low), int(high))

    def one(self, *choices):
        return self.random.choice(choices)

    def flip(self):
        return self.one(False, True)

    def sizes(self, count, low=1, high=4):
        return [self.between(low, high) for _ in range(count)]

    def axis(self, shape, extra=0):
        """An axis of the shape, which may count from the end."""
        return self.between(-len(shape) - extra, len(shape) + extra - 1)

    def shuffled(self, items):
        return self.random.sample(list(items), len(items))

    def some(self, items):
        return self.shuffled(items)[: self.between(0, len(items))]

    def narrow(self, shape):
        """A shape that broadcasts to this one."""
        return [self.one(size, size, 1) for size in shape[self.between(0, len(shape)) :]]

    def vague(self, shape, hole=-1):
        """The shape with some sizes unknown."""
        return [self.one(size, size, hole) for size in shape]

    def put(self, shape, axis, size):
        return [size if index == axis % len(shape) else old for index, old in enumerate(shape)]

    def f(self, *shape):
        """Floats between 1 and 2."""
        return np.reshape([1 + self.random.random() for _ in range(math.prod(shape))], shape)

    def i(self, *shape, below=4, low=0):
        return np.array(self.sizes(math.prod(shape), low, below - 1), int).reshape(shape)

    def fill(self, value, *shape):
        return np.full(shape, value, object if isinstance(value, str | bytes) else None)

    def words(self, *shape):
        texts = [self.one("a", "bc de", "f g h") for _ in range(math.prod(shape))]
        return np.array(texts, object).reshape(shape)

    def eye(self, *shape):
        """Matrices that every decomposition and solver accepts."""
        return np.broadcast_to(2 * np.eye(*shape[-2:]), shape)

    def points(self, *shape):
        """The indices, in order, of at least one element."""
        every = list(np.ndindex(*shape))
        return np.array(sorted(self.some(every) or every[:1]), int)

    def sparse(self, *shape, of=None):
        """Indices, values and dense shape."""
        indices = self.points(*shape)
        return indices, (of or self.f)(len(indices)), list(shape)

    def splits(self, rows, total):
        return [0, *sorted(self.sizes(rows - 1, 0, total)), total]

    def typed(self, dtype, value):
        return as_input(value, dtype)

    def ref(self, value):
        return replace(as_input(value), holder="ref")

    def var(self, value):
        return replace(as_input(value), holder="resource")

    def after(self, value, *effects):
        """The value, once the other calls have run."""
        arg = find_schema(value.call.op).outputs[0] if isinstance(value, Output) else None
        return call("RefIdentity" if arg and arg.is_ref else "Identity", value, controls=effects)
