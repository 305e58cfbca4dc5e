"""TensorFlow's message classes, built from shipped descriptors.

The pool is private, so this package also works beside `import tensorflow`.
"""

from pathlib import Path
from typing import Any, TypeAlias

from google.protobuf import descriptor_pool, message_factory

Proto: TypeAlias = Any
"""A message of one of these classes. They are made at run time, so type checkers cannot see in."""

DESCRIPTORS = Path(__file__).with_name("descriptors.binpb")
"""Serialized FileDescriptorProtos, each after its length in four bytes, dependencies first."""


def _load_pool() -> Any:
    pool: Any = descriptor_pool.DescriptorPool()
    data, start = DESCRIPTORS.read_bytes(), 0
    while start < len(data):
        end = start + 4 + int.from_bytes(data[start : start + 4], "little")
        pool.AddSerializedFile(data[start + 4 : end])
        start = end
    return pool


POOL = _load_pool()


def message_class(name: str) -> Any:
    """The class of `tensorflow.<name>`."""
    return message_factory.GetMessageClass(POOL.FindMessageTypeByName(f"tensorflow.{name}"))


def is_map(field: Any) -> bool:
    return field.message_type is not None and bool(field.message_type.GetOptions().map_entry)


def __getattr__(name: str) -> Any:
    """`protos.GraphDef`, and so on for every message."""
    try:
        globals()[name] = message_class(name)
    except KeyError:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}") from None
    return globals()[name]
